#pragma once

#include "kernels/cuda/descent_kernels.hpp"
#include "kernels/cuda/fused_network.hpp"
#include "kernels/cuda/gemm_kernels.hpp"
#include "kernels/cuda/program_table.hpp"
#include "kernels/cuda/sample_kernel.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

template <template <class> class Entry>
GpuKernels gpu_kernels(const GpuFunctionKernels& functions) {
  return {gpu_programs<Entry, FusedNetwork>(Algorithms{}),
          Entry<PackWeights>::kernel(),
          Entry<ActivateLayer>::kernel(),
          Entry<SumChunks>::kernel(),
          Entry<FinishLosses>::kernel(),
          Entry<DescentKernel>::kernel(),
          Entry<DescentStageKernel>::kernel(),
          Entry<DrawSample>::kernel(),
          functions};
}

}  // namespace swarmfit::SWARMFIT_BACKEND
