// The same kernel bodies that nvcc compiles.
#include "kernels/cuda/kernel_table.hpp"
#include "tests/emulation/host_entry.hpp"

namespace swarmfit::emulation {

const GpuKernels& emulated_kernels() {
  static const GpuKernels kKernels = SWARMFIT_BACKEND::gpu_kernels<HostEntry>(emulated_function_kernels());
  return kKernels;
}

}  // namespace swarmfit::emulation
