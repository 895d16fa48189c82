#include "src/reference/network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace swarmfit::reference {
namespace {

void apply(Activation activation, std::vector<double>& values) {
  for (double& z : values) {
    if (activation == Activation::logsig) z = 1 / (1 + std::exp(-z));
    if (activation == Activation::tanh) z = std::tanh(z);
    if (activation == Activation::relu) z = std::max(z, 0.0);
    if (activation == Activation::softmax) z = std::exp(z);
  }
  if (activation != Activation::softmax) return;
  const double total = std::accumulate(values.begin(), values.end(), 0.0);
  for (double& value : values) value /= total;
}

double row_loss(const NetworkShape& shape, const std::vector<double>& outputs,
                const std::vector<double>& targets) {
  if (shape.loss == Loss::error_rate) return 1 - targets[std::ranges::max_element(outputs) - outputs.begin()];
  double total = 0;
  for (std::size_t k = 0; k < outputs.size(); ++k) {
    const double error = outputs[k] - targets[k];
    if (shape.loss == Loss::mae) {
      total += std::abs(error);
    } else if (shape.loss != Loss::cross_entropy) {
      total += error * error;
    } else if (targets[k] == 1) {
      total -= std::log(outputs[k]);
    } else if (shape.output == Activation::logsig) {
      total -= std::log1p(-outputs[k]);
    }
  }
  return shape.loss == Loss::mse || shape.loss == Loss::mae ? total / static_cast<double>(outputs.size())
                                                            : total;
}

double macro_f1(const NetworkShape& shape, const std::vector<double>& point, const Rows& inputs,
                const Rows& targets) {
  const auto largest = [](const std::vector<double>& values) {
    return std::ranges::max_element(values) - values.begin();
  };
  std::multiset<std::ptrdiff_t> actual;
  std::multiset<std::ptrdiff_t> predicted;
  std::multiset<std::ptrdiff_t> right;
  for (std::size_t row = 0; row < inputs.size(); ++row) {
    const std::ptrdiff_t label = *predicted.insert(largest(network_outputs(shape, point, inputs[row])));
    if (*actual.insert(largest(targets[row])) == label) right.insert(label);
  }
  std::set classes(actual.begin(), actual.end());
  classes.insert(predicted.begin(), predicted.end());
  double total = 0;
  for (const std::ptrdiff_t label : classes) {
    const auto hits = static_cast<double>(right.count(label));
    if (hits == 0) continue;
    const double precision = hits / static_cast<double>(predicted.count(label));
    const double recall = hits / static_cast<double>(actual.count(label));
    total += 2 * precision * recall / (precision + recall);
  }
  return total / static_cast<double>(classes.size());
}

}  // namespace

std::vector<double> network_outputs(const NetworkShape& shape, const std::vector<double>& point,
                                    const std::vector<double>& inputs) {
  auto weight = point.begin();
  auto bias = point.end() - std::accumulate(shape.widths.begin() + 1, shape.widths.end(), 0);
  std::vector<double> values = inputs;
  for (std::size_t layer = 1; layer < shape.widths.size(); ++layer) {
    std::vector<double> next(shape.widths[layer]);
    for (double& unit : next) {
      unit = *bias++;
      for (const double value : values) unit += *weight++ * value;
    }
    apply(layer + 1 < shape.widths.size() ? shape.hidden : shape.output, next);
    values = next;
  }
  return values;
}

double network_loss(const NetworkShape& shape, const std::vector<double>& point, const Rows& inputs,
                    const Rows& targets) {
  if (shape.loss == Loss::macro_f1) return 1 - macro_f1(shape, point, inputs, targets);
  double total = 0;
  for (std::size_t row = 0; row < inputs.size(); ++row) {
    total += (shape.weighted ? targets[row].back() : 1) *
             row_loss(shape, network_outputs(shape, point, inputs[row]), targets[row]);
  }
  return total / static_cast<double>(inputs.size());
}

}  // namespace swarmfit::reference
