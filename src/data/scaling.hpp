#pragma once

#include <functional>
#include <span>
#include <vector>

namespace swarmfit {

enum class Scale { minmax, standard, none };

/// Fills in the values of a row.
using RowReader = std::function<void(int row, std::span<double> values)>;

/// Of a row-major table, which must outlive it.
RowReader rows_of(std::span<const double> table);

/// Maps each column by (x - centre) / spread. A column of no spread becomes 0.
struct Scaling {
  std::vector<double> centre;
  std::vector<double> spread;

  /// From the given rows. minmax maps to [-1, 1].
  static Scaling fit(Scale scale, const RowReader& read, std::size_t columns, std::span<const int> rows);

  [[nodiscard]] float apply(std::size_t column, double value) const {
    return spread[column] == 0 ? 0 : static_cast<float>((value - centre[column]) / spread[column]);
  }

  [[nodiscard]] double undo(std::size_t column, float scaled) const {
    return centre[column] + scaled * spread[column];
  }
};

}  // namespace swarmfit
