#pragma once

#include <cstddef>
#include <cstdlib>
#include <vector>

namespace swarmfit {

/// Starts on a cache line, so that no vector load crosses one. Release it with std::free.
void* allocate_aligned(std::size_t bytes);

/// Large blocks are swept again and again, and huge pages spare most of their faults and TLB misses.
void prefer_huge_pages(void* memory, std::size_t bytes);

template <class T>
struct LineAllocator {
  using value_type = T;

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*count*/) { std::free(memory); }
  bool operator==(const LineAllocator&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, LineAllocator<T>>;

template <class T>
constexpr T ceil_div(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T round_up(T value, T step) {
  return ceil_div(value, step) * step;
}

}  // namespace swarmfit
