#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

// The parts of a CUDA device that Thrust does: clearing storage, and gathering the runs' summaries.
namespace swarmfit::storage {

void zero(cudaStream_t stream, void* to, std::size_t bytes);

void gather(cudaStream_t stream, void* to, const void* from, std::size_t bytes, std::size_t stride,
            int count);

}  // namespace swarmfit::storage
