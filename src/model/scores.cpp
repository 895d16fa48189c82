#include "src/model/scores.hpp"

#include <cmath>
#include <map>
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

/// Recall is averaged over the classes that occur, and F1 over those that occur or are predicted.
void score_classes(Assessment& scores, std::size_t classes, double rows) {
  struct Counts {
    double actual = 0, predicted = 0, hits = 0;
  };
  std::vector<Counts> counts(classes);
  for (const ConfusionCell& cell : scores.confusion) {
    const auto count = static_cast<double>(cell.count);
    counts[cell.actual].actual += count;
    counts[cell.predicted].predicted += count;
    if (cell.actual == cell.predicted) counts[cell.actual].hits = count;
  }
  double hits = 0;
  double recalls = 0;
  double f1s = 0;
  int occurring = 0;
  int seen = 0;
  for (const Counts& each : counts) {
    if (each.actual + each.predicted == 0) continue;
    hits += each.hits;
    f1s += 2 * each.hits / (each.actual + each.predicted);
    ++seen;
    if (each.actual == 0) continue;
    recalls += each.hits / each.actual;
    ++occurring;
  }
  scores.accuracy = hits / rows;
  scores.balanced_accuracy = recalls / occurring;
  scores.macro_f1 = f1s / seen;
}

}  // namespace

Assessment score_model(const Model& model, const Dataset& data, std::span<const int> rows, int sampled) {
  Assessment scores;
  if (rows.empty()) return scores;
  const bool classes = data.schema.task == Task::classification;
  std::vector<OutputSums> sums(data.schema.outputs());
  double count = 0;
  std::int64_t sample_clock = 0;
  std::vector<std::map<int, std::int64_t>> given(data.schema.classes.size());
  apply_model(model, data, rows, [&](int row, std::span<const double> outputs, int label) {
    ++count;
    if (classes) ++given[data.labels[row]][label];
    sample_clock += sampled;
    const bool kept = !classes && sample_clock >= std::ssize(rows);
    if (kept) sample_clock -= std::ssize(rows);
    for (int k = 0; k < std::ssize(sums); ++k) {
      const double target = target_of(data, row, k);
      const double error = outputs[k] - target;
      if (kept) scores.sample.push_back({k, target, outputs[k]});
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
  for (int actual = 0; actual < std::ssize(given); ++actual) {
    for (const auto& [predicted, times] : given[actual])
      scores.confusion.push_back({actual, predicted, times});
  }
  if (classes) score_classes(scores, given.size(), count);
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

}  // namespace swarmfit
