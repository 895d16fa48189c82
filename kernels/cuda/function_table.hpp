#pragma once

#include "kernels/cuda/function_kernels.hpp"
#include "kernels/cuda/program_table.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

template <template <class> class Entry>
GpuFunctionKernels gpu_function_kernels() {
  return {gpu_programs<Entry, FusedFunction>(Algorithms{}), Entry<ScoreFunction>::kernel()};
}

}  // namespace swarmfit::SWARMFIT_BACKEND
