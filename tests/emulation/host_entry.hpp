#pragma once

#include "tests/emulation/emulated_device.hpp"

namespace swarmfit::emulation {

template <class Body>
struct HostEntry {
  template <class Arguments>
  static Kernel taking(void (* /*body*/)(const Arguments&)) {
    static constexpr EmulatedKernel kKernel{
        [](const void* arguments) { Body::run(*static_cast<const Arguments*>(arguments)); },
        sizeof(Arguments), Body::kMostThreads};
    return &kKernel;
  }

  static Kernel kernel() { return taking(decltype(&Body::run){}); }
};

GpuFunctionKernels emulated_function_kernels();

}  // namespace swarmfit::emulation
