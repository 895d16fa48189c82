#pragma once

#include <span>

#include "src/data/dataset.hpp"

namespace swarmfit {

/// One input of a network: a feature's number, or 1 or 0 for whether it has a category or is missing.
struct Input {
  static constexpr int kValue = -1;
  static constexpr int kMissing = -2;

  std::size_t feature = 0;
  int category = kValue;  ///< One of those, or a place in Schema::categories.
  double fill = 0;        ///< Stands in for a missing number.

  [[nodiscard]] double of(const double* row) const {
    const double cell = row[feature];
    if (category == kValue) return std::isnan(cell) ? fill : cell;
    return (category == kMissing ? std::isnan(cell) : cell == category) ? 1 : 0;
  }
};

/// From those rows alone: each number with its mean as the fill, each category that they have, and a flag for
/// each feature that they sometimes lack.
std::vector<Input> fit_inputs(const Dataset& data, std::span<const int> rows);

}  // namespace swarmfit
