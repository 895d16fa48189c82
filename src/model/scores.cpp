#include "src/model/scores.hpp"

#include <cmath>
#include <utility>

namespace swarmfit {
namespace {

struct OutputSums {
  double squared_error = 0;
  double absolute_error = 0;
  // Welford's running mean and sum of squared deviations of the targets.
  double mean = 0;
  double variation = 0;
};

double target_of(const Dataset& data, int row, std::size_t output) {
  if (data.values.empty()) return std::cmp_equal(output, data.labels[row]) ? 1 : 0;
  return data.values[row * data.schema.outputs() + output];
}

}  // namespace

Scores score_model(const Model& model, const Dataset& data, std::span<const int> rows) {
  Scores scores;
  if (rows.empty()) return scores;
  const bool classes = data.schema.task == Task::classification;
  std::vector<OutputSums> sums(data.schema.outputs());
  double count = 0;
  double correct = 0;
  apply_model(model, data, rows, [&](int row, std::span<const double> outputs, int label) {
    ++count;
    if (classes && label == data.labels[row]) ++correct;
    for (int k = 0; k < std::ssize(sums); ++k) {
      const double target = target_of(data, row, k);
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

Model constant_model(const Dataset& data, std::span<const int> rows) {
  const std::size_t outputs = data.schema.outputs();
  std::vector<double> means(outputs);
  for (const int row : rows) {
    for (std::size_t k = 0; k < outputs; ++k)
      means[k] += target_of(data, row, k) / static_cast<double>(rows.size());
  }
  // The biases pick the class, and the scaling gives the outputs.
  std::vector<float> weights(outputs);
  for (const double mean : means) weights.push_back(static_cast<float>(mean));
  return {data.schema, {1, static_cast<int>(outputs)},        Activation::relu, Activation::linear,
          {{0}, {0}},  {means, std::vector<double>(outputs)}, weights,          {Input{}}};
}

std::vector<std::vector<std::int64_t>> confusion_of(const Model& model, const Dataset& data,
                                                    std::span<const int> rows) {
  const std::size_t classes = data.schema.classes.size();
  std::vector counts(classes, std::vector<std::int64_t>(classes));
  if (classes > 0)
    apply_model(model, data, rows, [&](int row, std::span<const double> /*outputs*/, int label) {
      ++counts[data.labels[row]][label];
    });
  return counts;
}

}  // namespace swarmfit
