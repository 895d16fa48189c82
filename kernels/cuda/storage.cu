#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/tabulate.h>

#include "kernels/cuda/storage.hpp"
#include "kernels/cuda/strided_words.hpp"

namespace swarmfit::storage {

void zero(cudaStream_t stream, void* to, std::size_t bytes) {
  thrust::fill_n(thrust::cuda::par_nosync.on(stream), static_cast<unsigned char*>(to), bytes, 0);
}

void gather(cudaStream_t stream, void* to, const void* from, std::size_t bytes, std::size_t stride,
            int count) {
  const StridedWords source(from, bytes, stride);
  auto* words = static_cast<std::uint64_t*>(to);
  thrust::tabulate(thrust::cuda::par_nosync.on(stream), words, words + source.piece * count, source);
}

}  // namespace swarmfit::storage
