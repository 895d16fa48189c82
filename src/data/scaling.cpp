#include "src/data/scaling.hpp"

#include <algorithm>
#include <cmath>

namespace swarmfit {

RowReader rows_of(std::span<const double> table) {
  return [table](int row, std::span<double> values) {
    std::copy_n(&table[row * values.size()], values.size(), values.begin());
  };
}

Scaling Scaling::fit(Scale scale, const RowReader& read, std::size_t columns, std::span<const int> rows) {
  Scaling scaling{std::vector<double>(columns, 0), std::vector<double>(columns, 1)};
  if (scale == Scale::none) return scaling;
  std::vector<double> values(columns);
  const auto each_value = [&](auto use) {
    for (const int row : rows) {
      read(row, values);
      for (std::size_t k = 0; k < columns; ++k) use(k, values[k]);
    }
  };

  std::vector<double> least(columns, HUGE_VAL);
  std::vector<double> most(columns, -HUGE_VAL);
  each_value([&](std::size_t k, double value) {
    least[k] = std::min(least[k], value);
    most[k] = std::max(most[k], value);
  });
  for (std::size_t k = 0; k < columns; ++k) {
    scaling.centre[k] = (least[k] + most[k]) / 2;
    scaling.spread[k] = (most[k] - least[k]) / 2;
  }
  if (scale == Scale::minmax) return scaling;

  // Summing from the middle of the range leaves a constant column with a spread of exactly 0.
  const auto count = static_cast<double>(rows.size());
  std::vector<double> shift(columns);
  std::vector<double> squares(columns);
  each_value([&](std::size_t k, double value) { shift[k] += value - scaling.centre[k]; });
  for (std::size_t k = 0; k < columns; ++k) scaling.centre[k] += shift[k] / count;
  each_value([&](std::size_t k, double value) {
    squares[k] += (value - scaling.centre[k]) * (value - scaling.centre[k]);
  });
  for (std::size_t k = 0; k < columns; ++k) scaling.spread[k] = std::sqrt(squares[k] / count);
  return scaling;
}

}  // namespace swarmfit
