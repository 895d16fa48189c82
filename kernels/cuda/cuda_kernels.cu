#include "kernels/cuda/cuda_kernels.hpp"
#include "kernels/cuda/global_entry.hpp"
#include "kernels/cuda/kernel_table.hpp"

namespace swarmfit {

const GpuKernels& cuda_kernels() {
  using namespace SWARMFIT_BACKEND;
  static const GpuKernels kKernels = gpu_kernels<GlobalEntry>(cuda_function_kernels());
  return kKernels;
}

}  // namespace swarmfit
