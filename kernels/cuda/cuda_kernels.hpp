#pragma once

#include "kernels/cuda/arguments.hpp"

namespace swarmfit {

const GpuKernels& cuda_kernels();
GpuFunctionKernels cuda_function_kernels();

}  // namespace swarmfit
