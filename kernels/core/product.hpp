#pragma once

#include <cstddef>

namespace swarmfit {

enum class Into { replace, add, subtract };

/// C = A B, or with `transposed`, Aᵀ B. Tables are stored by rows, and those of B and C have room for whole
/// vectors. C is rows x columns.
template <class T>
struct Product {
  const T* a;
  std::ptrdiff_t a_stride;
  bool transposed;
  const T* b;
  std::ptrdiff_t b_stride;
  T* c;
  std::ptrdiff_t c_stride;
  int rows, columns, terms;
  Into into = Into::replace;
  bool upper = false;  ///< What lies left of the diagonal is not needed. On the CPU only.
};

/// A thread's place among those that share some work.
struct Share {
  int rank;
  int size;
};

}  // namespace swarmfit
