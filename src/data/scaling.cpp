#include "src/data/scaling.hpp"

#include <algorithm>
#include <cmath>

namespace swarmfit {
namespace {

void fit_ranges(const RowReader& read, std::span<const int> rows, Scaling& scaling) {
  const std::size_t columns = scaling.centre.size();
  std::vector<double> values(columns);
  std::vector<double> least(columns, HUGE_VAL);
  std::vector<double> most(columns, -HUGE_VAL);
  for (const int row : rows) {
    read(row, values);
    for (std::size_t k = 0; k < columns; ++k) {
      least[k] = std::min(least[k], values[k]);
      most[k] = std::max(most[k], values[k]);
    }
  }
  for (std::size_t k = 0; k < columns; ++k) {
    scaling.centre[k] = (least[k] + most[k]) / 2;
    scaling.spread[k] = (most[k] - least[k]) / 2;
  }
}

/// In one pass. Sums are of distances from the first row, so a constant column has a spread of exactly 0. No
/// row is over sqrt(rows) deviations from the mean, which bounds what cancellation can lose.
void fit_moments(const RowReader& read, std::span<const int> rows, Scaling& scaling) {
  if (rows.empty()) return;
  const std::size_t columns = scaling.centre.size();
  std::vector<double> values(columns);
  std::vector<double> sums(columns);
  std::vector<double> squares(columns);
  read(rows.front(), scaling.centre);
  for (const int row : rows) {
    read(row, values);
    for (std::size_t k = 0; k < columns; ++k) {
      const double distance = values[k] - scaling.centre[k];
      sums[k] += distance;
      squares[k] += distance * distance;
    }
  }
  const auto count = static_cast<double>(rows.size());
  for (std::size_t k = 0; k < columns; ++k) {
    const double shift = sums[k] / count;
    scaling.centre[k] += shift;
    scaling.spread[k] = std::sqrt(std::max(0.0, squares[k] / count - shift * shift));
  }
}

}  // namespace

RowReader rows_of(std::span<const double> table) {
  return [table](int row, std::span<double> values) {
    std::copy_n(&table[row * values.size()], values.size(), values.begin());
  };
}

Scaling Scaling::fit(Scale scale, const RowReader& read, std::size_t columns, std::span<const int> rows) {
  Scaling scaling{std::vector<double>(columns, 0), std::vector<double>(columns, 1)};
  if (scale == Scale::minmax) fit_ranges(read, rows, scaling);
  if (scale == Scale::standard) fit_moments(read, rows, scaling);
  return scaling;
}

}  // namespace swarmfit
