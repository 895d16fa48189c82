#include "kernels/solvers/dense.hpp"

#include "kernels/cpu/share_work.hpp"

namespace swarmfit {
namespace {

/// Calls `subtract(row, rows, from, to)` so that each row loses its products with all rows before it, and
/// then `finish(row)`. Most of that work is done for many rows at once.
template <class Subtract, class Finish>
bool eliminate(int first, int end, Subtract subtract, Finish finish) {
  if (end - first <= Dense::kWidest) {
    for (int row = first; row < end; ++row) {
      subtract(row, 1, first, row);
      if (!finish(row)) return false;
    }
    return true;
  }
  const int middle = first + round_up((end - first) / 2, Dense::kWidest);
  if (!eliminate(first, middle, subtract, finish)) return false;
  subtract(middle, end - middle, first, middle);
  return eliminate(middle, end, subtract, finish);
}

}  // namespace

void Algebra::multiply(const Product<double>& product) const {
  if (product.rows == 0 || product.columns == 0 || product.terms == 0) return;
  share_evenly(crew_, 2.0 * product.rows * product.columns * product.terms,
               [&](Share share) { code_.multiply(product, share); });
}

bool Algebra::factorise(Dense& matrix, int extra_columns) const {
  const int size = matrix.rows() + extra_columns;
  const std::ptrdiff_t stride = matrix.stride();
  const auto subtract = [&](int row, int rows, int from, int to) {
    const int column = row - row % Dense::kWidest;
    multiply({matrix[from] + row, stride, true, matrix[from] + column, stride, matrix[row] + column, stride,
              rows, size - column, to - from, Into::subtract, rows > 1});
  };
  return eliminate(0, matrix.rows(), subtract, [&](int row) {
    double* values = matrix[row];
    if (!std::isfinite(values[row]) || values[row] <= 0) return false;
    const double share = 1 / std::sqrt(values[row]);
    for (int column = row; column < size; ++column) values[column] *= share;
    return true;
  });
}

bool Algebra::solve(Dense& matrix, Vector& b) const {
  // As one more column, in the rows' padding, b gets its first substitution from the factorisation.
  const int size = matrix.rows();
  for (int row = 0; row < size; ++row) matrix[row][size] = b[row];
  if (!factorise(matrix, 1)) return false;
  for (int row = 0; row < size; ++row) b[row] = matrix[row][size];
  matrix.view().triangularView<Eigen::Upper>().solveInPlace(b);
  return true;
}

double Algebra::inverse_trace(const Dense& factor) const {
  // The inverse of Uᵀ, which is lower triangular.
  Dense inverse(factor.rows(), factor.rows());
  const auto subtract = [&](int row, int rows, int from, int to) {
    multiply({factor[from] + row, factor.stride(), true, inverse[from], inverse.stride(), inverse[row],
              inverse.stride(), rows, to, to - from, Into::subtract});
  };
  double trace = 0;
  eliminate(0, factor.rows(), subtract, [&](int row) {
    Eigen::Map<Vector> values(inverse[row], row + 1);
    values[row] = 1;
    values *= 1 / factor[row][row];
    trace += values.squaredNorm();
    return true;
  });
  return trace;
}

}  // namespace swarmfit
