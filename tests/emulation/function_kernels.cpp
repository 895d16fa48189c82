#define SWARMFIT_FLOAT64

#include "kernels/cuda/function_table.hpp"
#include "tests/emulation/host_entry.hpp"

namespace swarmfit::emulation {

GpuFunctionKernels emulated_function_kernels() { return SWARMFIT_BACKEND::gpu_function_kernels<HostEntry>(); }

}  // namespace swarmfit::emulation
