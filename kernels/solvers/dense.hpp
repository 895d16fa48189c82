#pragma once

#include <Eigen/Core>

#include "kernels/aligned.hpp"
#include "kernels/cpu/crew.hpp"
#include "kernels/cpu/instruction_set.hpp"

// Float64 matrices whose cubic work goes through the instruction set's own product. Eigen is compiled for one
// instruction set, and its sums would differ between AVX2 and AVX-512, so it does only the vectors.
namespace swarmfit {

using Vector = Eigen::VectorXd;

/// Stored by rows, which are padded so that a vector may start at any column.
class Dense {
 public:
  using View = Eigen::Map<Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>, 0,
                          Eigen::OuterStride<>>;

  Dense(int rows, int columns)
      : rows_(rows),
        columns_(columns),
        stride_(round_up(columns + kWidest - 1, kWidest)),
        values_(stride_ * rows) {}

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] double* operator[](int row) { return values_.data() + row * stride_; }
  [[nodiscard]] const double* operator[](int row) const { return values_.data() + row * stride_; }
  [[nodiscard]] View view() { return {values_.data(), rows_, columns_, Eigen::OuterStride<>(stride_)}; }
  void clear() { std::ranges::fill(values_, 0); }

  static constexpr int kWidest = 8;

 private:
  int rows_;
  int columns_;
  std::ptrdiff_t stride_;
  AlignedVector<double> values_;
};

class Algebra {
 public:
  Algebra(const InstructionSet& code, Crew& crew) : code_(code), crew_(crew) {}

  [[nodiscard]] const InstructionSet& code() const { return code_; }

  /// The product must be transposed, and may be empty.
  void multiply(const Product<double>& product) const;

  /// Replaces the upper triangle of a symmetric matrix by U, with UᵀU the matrix. False unless it is positive
  /// definite.
  bool factorise(Dense& matrix, int extra_columns = 0) const;

  /// The same, and then replaces b by the x with UᵀU x = b.
  bool solve(Dense& matrix, Vector& b) const;

  /// The trace of the inverse of UᵀU.
  [[nodiscard]] double inverse_trace(const Dense& factor) const;

 private:
  const InstructionSet& code_;
  Crew& crew_;
};

}  // namespace swarmfit
