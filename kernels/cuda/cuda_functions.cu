#define SWARMFIT_FLOAT64

#include "kernels/cuda/cuda_kernels.hpp"
#include "kernels/cuda/function_table.hpp"
#include "kernels/cuda/global_entry.hpp"

namespace swarmfit {

GpuFunctionKernels cuda_function_kernels() {
  return SWARMFIT_BACKEND::gpu_function_kernels<SWARMFIT_BACKEND::GlobalEntry>();
}

}  // namespace swarmfit
