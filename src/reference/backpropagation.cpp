#include "src/reference/backpropagation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace swarmfit::reference {
namespace {

Point activated(Activation activation, Point values) {
  const double largest = std::ranges::max(values);
  double total = 0;
  for (const double z : values) total += std::exp(z - largest);
  for (double& z : values) {
    if (activation == Activation::logsig) z = 1 / (1 + std::exp(-z));
    if (activation == Activation::tanh) z = std::tanh(z);
    if (activation == Activation::relu) z = std::max(z, 0.0);
    if (activation == Activation::softmax) z = std::exp(z - largest) / total;
  }
  return values;
}

Point back_through(Activation activation, const Point& activations, Point slopes) {
  const double overlap = std::inner_product(slopes.begin(), slopes.end(), activations.begin(), 0.0);
  for (std::size_t u = 0; u < slopes.size(); ++u) {
    const double a = activations[u];
    if (activation == Activation::logsig) slopes[u] *= a * (1 - a);
    if (activation == Activation::tanh) slopes[u] *= 1 - a * a;
    if (activation == Activation::relu) slopes[u] *= a > 0 ? 1 : 0;
    if (activation == Activation::softmax) slopes[u] = a * (slopes[u] - overlap);
  }
  return slopes;
}

Rows masked(Rows values, const Rows& mask) {
  for (std::size_t r = 0; r < mask.size(); ++r) {
    for (std::size_t u = 0; u < mask[r].size(); ++u) values[r][u] *= mask[r][u];
  }
  return values;
}

Rows weighted_sums(const LayerLayout& layer, const Point& point, const Rows& inputs) {
  Rows sums(inputs.size(), Point(layer.units));
  for (std::size_t r = 0; r < inputs.size(); ++r) {
    for (int u = 0; u < layer.units; ++u) {
      for (int i = 0; i < layer.inputs; ++i) sums[r][u] += point[layer.weight(u, i)] * inputs[r][i];
    }
  }
  return sums;
}

// Replaces the weighted sums in `record.logits` by gamma times their normalised values.
void normalise(const LayerLayout& layer, const Point& point, Pass::Record& record) {
  const auto rows = static_cast<double>(record.logits.size());
  record.mean = record.variance = Point(layer.units);
  record.normalised = record.logits;
  for (int u = 0; u < layer.units; ++u) {
    for (const Point& sums : record.logits) record.mean[u] += sums[u] / rows;
    for (const Point& sums : record.logits)
      record.variance[u] += std::pow(sums[u] - record.mean[u], 2) / rows;
    for (std::size_t r = 0; r < record.logits.size(); ++r) {
      record.normalised[r][u] =
          (record.logits[r][u] - record.mean[u]) / std::sqrt(record.variance[u] + kNormEpsilon);
      record.logits[r][u] = point[layer.gamma(u)] * record.normalised[r][u];
    }
  }
}

// Adds the gammas' gradient, and carries the deltas back to the weighted sums.
void back_through_norm(const LayerLayout& layer, const Point& point, const Pass::Record& record, Rows& deltas,
                       Point& gradient) {
  const auto rows = static_cast<double>(deltas.size());
  for (int u = 0; u < layer.units; ++u) {
    double mean_delta = 0, mean_product = 0;
    for (std::size_t r = 0; r < deltas.size(); ++r) {
      mean_delta += deltas[r][u] / rows;
      mean_product += deltas[r][u] * record.normalised[r][u] / rows;
    }
    gradient[layer.gamma(u)] += mean_product;
    const double scale = point[layer.gamma(u)] / std::sqrt(record.variance[u] + kNormEpsilon);
    for (std::size_t r = 0; r < deltas.size(); ++r) {
      deltas[r][u] = scale * (deltas[r][u] - mean_delta - record.normalised[r][u] * mean_product);
    }
  }
}

// Clamped, because a target of 0 or 1 has no finite logit.
double target_logit(double target) {
  const double inside = std::clamp(target, 0.05, 0.95);
  return std::log(inside / (1 - inside));
}

}  // namespace

Pass::Pass(const NetworkShape& shape, Point point, const Rows& inputs, const std::vector<Rows>& masks,
           bool batch_norm)
    : shape_(shape), layers_(layout_of(shape)), point_(std::move(point)), records_(layers_.size()) {
  for (int l = 0; l < depth(); ++l) {
    const LayerLayout& layer = layers_[l];
    Record& now = records_[l];
    now.inputs = l == 0 ? inputs : records_[l - 1].outputs;
    now.logits = weighted_sums(layer, point_, now.inputs);
    if (batch_norm && l + 1 < depth()) normalise(layer, point_, now);
    for (Point& logits : now.logits) {
      for (int u = 0; u < layer.units; ++u) logits[u] += point_[layer.bias(u)];
      now.activations.push_back(activated(layer.activation, logits));
    }
    if (l < std::ssize(masks)) now.mask = masks[l];
    now.outputs = masked(now.activations, now.mask);
  }
}

Rows Pass::output_deltas(const Rows& targets, bool composite) const {
  const Record& last = records_.back();
  Rows result = targets;
  for (std::size_t r = 0; r < targets.size(); ++r) {
    for (std::size_t k = 0; k < targets[r].size(); ++k) {
      const double error =
          composite ? last.logits[r][k] - target_logit(targets[r][k]) : last.outputs[r][k] - targets[r][k];
      if (shape_.loss == Loss::cross_entropy) {
        result[r][k] = error;
      } else {
        result[r][k] = (shape_.loss == Loss::mae ? sign(error) : 2 * error) / row_divisor(shape_);
      }
    }
  }
  // These two are already gradients with respect to the logits.
  if (composite || shape_.loss == Loss::cross_entropy) return result;
  return deltas_from(depth() - 1, result);
}

Rows Pass::deltas_from(int layer, Rows slopes) const {
  Rows deltas = masked(std::move(slopes), records_[layer].mask);
  for (std::size_t r = 0; r < deltas.size(); ++r) {
    deltas[r] = back_through(layers_[layer].activation, records_[layer].activations[r], deltas[r]);
  }
  return deltas;
}

Rows Pass::step_back(int layer, Rows deltas, Point& gradient) const {
  const LayerLayout& at = layers_[layer];
  const Record& now = records_[layer];
  const auto rows = static_cast<double>(deltas.size());
  for (const Point& row : deltas) {
    for (int u = 0; u < at.units; ++u) gradient[at.bias(u)] += row[u] / rows;
  }
  if (!now.normalised.empty()) back_through_norm(at, point_, now, deltas, gradient);

  Rows below(deltas.size(), Point(at.inputs));
  for (std::size_t r = 0; r < deltas.size(); ++r) {
    for (int u = 0; u < at.units; ++u) {
      for (int i = 0; i < at.inputs; ++i) {
        gradient[at.weight(u, i)] += deltas[r][u] * now.inputs[r][i] / rows;
        below[r][i] += deltas[r][u] * point_[at.weight(u, i)];
      }
    }
  }
  return below;
}

Point Pass::gradient_from(Rows deltas) const {
  Point gradient(point_.size());
  for (int l = depth() - 1; l > 0; --l) deltas = deltas_from(l - 1, step_back(l, deltas, gradient));
  step_back(0, deltas, gradient);
  return gradient;
}

double l2_penalty(const NetworkShape& shape, double l2, const Point& point) {
  return l2 / 2 * std::inner_product(point.begin(), point.begin() + weight_count(shape), point.begin(), 0.0);
}

void add_l2_gradient(const NetworkShape& shape, double l2, const Point& point, Point& gradient) {
  for (int j = 0; j < weight_count(shape); ++j) gradient[j] += l2 * point[j];
}

}  // namespace swarmfit::reference
