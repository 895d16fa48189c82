#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/core/backend.hpp"

// All that a kernel body knows of CUDA. Without nvcc, the tests' emulation supplies these.
namespace swarmfit::block {

inline constexpr int kWarp = 32;

#ifdef __CUDACC__

SWARMFIT_FN int rank() { return static_cast<int>(threadIdx.x); }
SWARMFIT_FN int size() { return static_cast<int>(blockDim.x); }
SWARMFIT_FN int x() { return static_cast<int>(blockIdx.x); }
SWARMFIT_FN int y() { return static_cast<int>(blockIdx.y); }
SWARMFIT_FN int count_x() { return static_cast<int>(gridDim.x); }
SWARMFIT_FN void barrier() { __syncthreads(); }
SWARMFIT_FN void warp_barrier() { __syncwarp(); }
SWARMFIT_FN std::uint32_t shuffle_xor(std::uint32_t word, int mask) {
  return __shfl_xor_sync(~0U, word, mask);
}
SWARMFIT_FN std::byte* shared() {
  extern __shared__ __align__(64) std::byte memory[];
  return memory;
}

#else

int rank();
int size();
int x();
int y();
int count_x();
void barrier();
void warp_barrier();
/// Needs the whole warp, and orders no memory.
std::uint32_t shuffle_xor(std::uint32_t word, int mask);
std::byte* shared();

#endif

SWARMFIT_FN int lane() { return rank() % kWarp; }

/// Combines the values of each aligned group of `width` lanes, for all of them, or only of those lanes
/// that lie a multiple of `apart` from one another. Needs the whole warp.
template <class T, class Combine>
SWARMFIT_FN T combine_lanes(T value, Combine combine, int width = kWarp, int apart = 1) {
  static_assert(sizeof(T) % sizeof(std::uint32_t) == 0);
  for (int mask = width / 2; mask >= apart; mask /= 2) {
    std::uint32_t words[sizeof(T) / sizeof(std::uint32_t)];
    T other;
    __builtin_memcpy(words, &value, sizeof value);
    SWARMFIT_UNROLL
    for (std::uint32_t& word : words) word = shuffle_xor(word, mask);
    __builtin_memcpy(&other, words, sizeof other);
    value = combine(value, other);
  }
  return value;
}

}  // namespace swarmfit::block
