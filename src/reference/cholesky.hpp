#pragma once

#include <cmath>
#include <optional>

#include "src/reference/network.hpp"
#include "src/reference/optimisers.hpp"

namespace swarmfit::reference {

// The lower triangle G with G G' = matrix, or nothing if a pivot is not positive.
inline std::optional<Rows> cholesky(const Rows& matrix) {
  Rows factor(matrix.size(), Point(matrix.size()));
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      double rest = matrix[i][j];
      for (std::size_t k = 0; k < j; ++k) rest -= factor[i][k] * factor[j][k];
      if (j == i && !(rest > 0)) return std::nullopt;
      factor[i][j] = j == i ? std::sqrt(rest) : rest / factor[j][j];
    }
  }
  return factor;
}

// The x with G G' x = `right`.
inline Point solve_factored(const Rows& factor, Point right) {
  for (std::size_t i = 0; i < right.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) right[i] -= factor[i][k] * right[k];
    right[i] /= factor[i][i];
  }
  for (std::size_t i = right.size(); i-- > 0;) {
    for (std::size_t k = i + 1; k < right.size(); ++k) right[i] -= factor[k][i] * right[k];
    right[i] /= factor[i][i];
  }
  return right;
}

inline double trace_of_inverse(const Rows& factor) {
  double total = 0;
  for (std::size_t j = 0; j < factor.size(); ++j) {
    Point unit(factor.size());
    unit[j] = 1;
    total += solve_factored(factor, unit)[j];
  }
  return total;
}

}  // namespace swarmfit::reference
