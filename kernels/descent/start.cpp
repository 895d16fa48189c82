#include "kernels/descent/start.hpp"

#include <numeric>

namespace swarmfit {
namespace {

struct Range {
  double least, most;
};

void scale_by_fans(const Layer& layer, Activation activation, std::vector<double>& point) {
  const double reach = std::sqrt(6.0 / (layer.inputs + (activation == Activation::relu ? 0 : layer.units)));
  for (double& weight :
       std::span(point).subspan(layer.weights_at, std::size_t{1} * layer.inputs * layer.units))
    weight *= reach;
  std::fill_n(point.begin() + layer.biases_at, layer.units, 0);
}

/// Spreads the units' active regions evenly over the inputs' ranges.
void spread_units(const Layer& layer, double active_half_width, const std::vector<Range>& ranges,
                  std::vector<double>& point) {
  const double length = active_half_width * 0.7 * std::pow(layer.units, 1.0 / layer.inputs);
  for (int unit = 0; unit < layer.units; ++unit) {
    const std::span weights =
        std::span(point).subspan(layer.weights_at + std::size_t{1} * unit * layer.inputs, layer.inputs);
    const double norm = std::sqrt(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0));
    double& bias = point[layer.biases_at + unit];
    bias = layer.units == 1 ? 0 : length * (2.0 * unit / (layer.units - 1) - 1) * (weights[0] < 0 ? -1 : 1);
    for (int k = 0; k < layer.inputs && norm > 0; ++k) {
      const double stretch = 2 / (ranges[k].most - ranges[k].least);
      weights[k] *= length / norm;
      bias += weights[k] * (1 - ranges[k].most * stretch);
      weights[k] *= stretch;
    }
  }
}

}  // namespace

std::vector<float> starting_weights(const Job& job, RunId id, const TableFacts& facts) {
  if (!job.problem->start.empty()) return job.problem->start;
  const Network& network = job.problem->network;
  const RandomStream stream = random_stream(job.search.seed, id, Purpose::start, 0, Scope::cell, 0);
  std::vector<double> point(network.dim());
  RandomWords words{};
  for (int j = 0; j < network.dim(); ++j) {
    if (j % 4 == 0) words = random_words(stream, j / 4);
    point[j] = 2.0 * uniform_from(words.word[j % 4]) - 1;
  }

  std::vector<Range> ranges;
  ranges.reserve(facts.least.size());
  for (std::size_t k = 0; k < facts.least.size(); ++k)
    ranges.push_back(facts.least[k] < facts.most[k] ? Range{facts.least[k], facts.most[k]} : Range{-1, 1});
  const NetworkView view = network.logit_view();
  for (const Layer& layer : network.layers()) {
    const Activation activation = &layer == &network.layers().back() ? view.output : view.hidden;
    if (!job.descent.nguyen_widrow) {
      scale_by_fans(layer, activation, point);
    } else if (activation == Activation::tanh || activation == Activation::logsig) {
      spread_units(layer, activation == Activation::tanh ? 2 : 4, ranges, point);
    }
    ranges.assign(layer.units, {activation == Activation::tanh ? -1.0 : 0.0, 1});
  }
  return {point.begin(), point.end()};
}

}  // namespace swarmfit
