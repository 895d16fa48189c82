#include "src/model/scores.hpp"

#include <cmath>

namespace swarmfit {
namespace {

struct OutputSums {
  double squared_error = 0;
  double absolute_error = 0;
  // Welford's running mean and sum of squared deviations of the targets.
  double mean = 0;
  double variation = 0;
};

}  // namespace

Scores score_model(const Model& model, const Dataset& data, std::span<const int> rows) {
  Scores scores;
  if (rows.empty()) return scores;
  const bool classes = data.schema.task == Task::classification;
  std::vector<OutputSums> sums(data.schema.outputs());
  double count = 0;
  double correct = 0;
  apply_model(model, data.inputs, rows, [&](int row, std::span<const double> outputs, int label) {
    ++count;
    if (classes && label == data.labels[row]) ++correct;
    for (int k = 0; k < std::ssize(sums); ++k) {
      const double target =
          data.values.empty() ? (k == data.labels[row] ? 1 : 0) : data.values[row * sums.size() + k];
      const double error = outputs[k] - target;
      OutputSums& sum = sums[k];
      sum.squared_error += error * error;
      sum.absolute_error += std::abs(error);
      const double deviation = target - sum.mean;
      sum.mean += deviation / count;
      sum.variation += deviation * (target - sum.mean);
    }
  });

  const double cells = count * static_cast<double>(sums.size());
  double explained = 0;
  int varying = 0;
  scores.mse = scores.mae = 0;
  for (const OutputSums& sum : sums) {
    scores.mse += sum.squared_error / cells;
    scores.mae += sum.absolute_error / cells;
    if (sum.variation == 0) continue;
    explained += 1 - sum.squared_error / sum.variation;
    ++varying;
  }
  if (varying > 0) scores.r2 = explained / varying;
  if (classes) scores.accuracy = correct / count;
  return scores;
}

}  // namespace swarmfit
