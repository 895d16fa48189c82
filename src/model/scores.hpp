#pragma once

#include "src/model/assessment.hpp"
#include "src/model/model.hpp"

namespace swarmfit {

/// Errors are means over rows and outputs: in the user's units, or against one-hot targets. R2 is the mean
/// over the outputs whose targets vary. A regression keeps the predictions of up to `sampled` evenly spaced
/// rows.
Assessment score_model(const Model& model, const Dataset& data, std::span<const int> rows, int sampled = 0);

/// It predicts those rows' mean, or their commonest class.
Model constant_model(const Dataset& data, std::span<const int> rows);

}  // namespace swarmfit
