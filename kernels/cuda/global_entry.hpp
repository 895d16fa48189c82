#pragma once

#include "kernels/cuda/arguments.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

// __grid_constant__ lets bodies hold references to the arguments without a copy for each thread.
template <class Body, class Arguments>
__global__ void __launch_bounds__(Body::kMostThreads, Body::kBlocksAtOnce)
    run_body(const __grid_constant__ Arguments arguments) {
  Body::run(arguments);
}

template <class Body>
struct GlobalEntry {
  template <class Arguments>
  static Kernel taking(void (* /*body*/)(const Arguments&)) {
    return reinterpret_cast<Kernel>(&run_body<Body, Arguments>);
  }

  static Kernel kernel() { return taking(decltype(&Body::run){}); }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
