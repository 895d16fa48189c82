#pragma once

#include "src/model/model.hpp"
#include "swarmfit/study.hpp"

namespace swarmfit {

/// Errors are means over rows and outputs: in the user's units, or against one-hot targets. R2 is the mean
/// over the outputs whose targets vary.
Scores score_model(const Model& model, const Dataset& data, std::span<const int> rows);

/// It predicts those rows' mean, or their commonest class.
Model constant_model(const Dataset& data, std::span<const int> rows);

/// For each true class, how many of the rows are given each class. Empty for a regression.
std::vector<std::vector<std::int64_t>> confusion_of(const Model& model, const Dataset& data,
                                                    std::span<const int> rows);

}  // namespace swarmfit
