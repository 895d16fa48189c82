#pragma once

#include <cstdint>

#include "kernels/core/philox.hpp"
#include "src/data/dataset.hpp"

namespace swarmfit {

/// A held-out share, or folds if there are two or more.
struct SplitRule {
  double test = 0;
  int folds = 1;
  double validation = 0;  ///< A share of all rows, taken from those that are not tested.

  [[nodiscard]] bool holds_out() const { return folds > 1 || test > 0 || validation > 0; }
};

/// Row numbers, in rising order.
struct Split {
  std::vector<int> train;
  std::vector<int> test;
  std::vector<int> validation;
};

/// Stratified by class. It depends on the seed and the run alone, so algorithms see the same rows.
/// A held-out share leaves each class a training row. The first fold is a largest and the last a smallest.
Split split_rows(const Dataset& data, SplitRule rule, std::uint32_t seed, RunId id);

}  // namespace swarmfit
