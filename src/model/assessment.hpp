#pragma once

#include <cstdint>
#include <vector>

#include "swarmfit/study.hpp"

namespace swarmfit {

/// How many rows of one class were given another. Journals store this as it is.
struct ConfusionCell {
  std::int32_t actual;
  std::int32_t predicted;
  std::int64_t count;
};

/// One target of one row of a regression, in the user's units. Journals store this as it is.
struct Prediction {
  std::int64_t target;
  double actual;
  double predicted;
};

/// How a model does on some rows.
struct Assessment : Scores {
  std::vector<ConfusionCell> confusion = {};  ///< In order, and without the empty cells.
  std::vector<Prediction> sample = {};
};

}  // namespace swarmfit
