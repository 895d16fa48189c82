#pragma once

#include "kernels/descent/tick.hpp"
#include "kernels/objectives/slopes.hpp"

// The first-order updates. Each returns what to take from a pack of weights.
namespace swarmfit::SWARMFIT_BACKEND {

/// A pack of weights, their gradient, and the optimiser's two numbers for each.
struct Learner {
  const Cell& cell;
  const Stride& stride;
  Pack weight;
  Pack gradient;
  Matrix first;
  Matrix second;

  /// `first` is the last step.
  [[nodiscard]] SWARMFIT_FN Pack momentum() const {
    const Pack step = fma(stride.momentum, first[cell], stride.rate * gradient);
    first.set(cell, step);
    return step;
  }

  /// The gradient's running root mean square. `second` is its square.
  [[nodiscard]] SWARMFIT_FN Pack running_size() const {
    const Pack square = fma(stride.decay, second[cell], stride.gain * gradient * gradient);
    second.set(cell, square);
    return fma(sqrt(square), stride.correction, stride.epsilon);
  }

  [[nodiscard]] SWARMFIT_FN Pack rmsprop() const { return stride.rate * gradient / running_size(); }

  [[nodiscard]] SWARMFIT_FN Pack adam() const {
    const Pack mean = fma(stride.momentum, first[cell] - gradient, gradient);
    first.set(cell, mean);
    return stride.rate * mean / running_size();
  }

  /// iRprop-, or if Annealed, SARPROP. `first` is the last sign, and `second` the step.
  template <bool Annealed>
  [[nodiscard]] SWARMFIT_FN Pack resilient() const {
    const Pack sign = sign_of(Annealed ? fma(stride.weight_decay, weight, gradient) : gradient);
    const Pack agreement = sign * first[cell];
    const Pack before = second[cell];
    Pack shrunk = max(0.5F * before, 1e-6F);
    if (Annealed)
      shrunk = select(before < stride.small_step, fma(stride.jitter, cell.uniform(0), 0.5F * before), shrunk);
    const Pack step = select(agreement > 0, min(1.2F * before, 50), select(agreement < 0, shrunk, before));
    const Pack direction = select(agreement < 0, 0, sign);
    first.set(cell, direction);
    second.set(cell, step);
    return direction * step;
  }
};

template <class Step>
SWARMFIT_FN void update_table(const Tick& tick, int layer, const Learned& learned, const Stride& stride,
                              Step step) {
  const Matrix values = tick.at(learned.values);
  const Matrix gradient = tick.at(learned.gradient);
  const Matrix first = tick.at(learned.first);
  const Matrix second = tick.at(learned.second);
  const Real l2 = tick.plan.search.l2;
  const int penalised_rows = learned.penalised_rows;
  for_cells(tick.share, learned.rows, learned.columns, tick.stream(Purpose::jitter, stride.clock, layer), 0,
            [&](const Cell& cell) {
              const Pack weight = values[cell];
              const Pack slope =
                  fma(cell.row < penalised_rows ? l2 : 0, weight, stride.share * gradient[cell]);
              values.set(cell, weight - step(Learner{cell, stride, weight, slope, first, second}));
            });
}

SWARMFIT_FN void update_weights(const Tick& tick) {
  const Rule rule = tick.plan.descent.rule;
  SWARMFIT_ROLLED
  for (int table = 0; table < 2 * tick.depth(); ++table) {
    const int layer = table / 2;
    const Learned& learned =
        table % 2 == 0 ? tick.plan.layers[layer].weights : tick.plan.layers[layer].synthesiser;
    if (learned.rows == 0) continue;
    Stride stride = tick.course.stride;
    if (table % 2 == 1) stride.rate = stride.synthesiser_rate;
    const auto update = [&](auto step) { update_table(tick, layer, learned, stride, step); };
    if (rule == Rule::adam) {
      update([](const Learner& each) { return each.adam(); });
    } else if (rule == Rule::rmsprop) {
      update([](const Learner& each) { return each.rmsprop(); });
    } else if (rule == Rule::rprop) {
      update([](const Learner& each) { return each.resilient<false>(); });
    } else if (rule == Rule::sarprop) {
      update([](const Learner& each) { return each.resilient<true>(); });
    } else {
      update([](const Learner& each) { return each.momentum(); });
    }
  }
}

/// Works out the constants of the next update, after a batch of `rows`.
SWARMFIT_FN void plan_stride(const Tick& tick, int rows) {
  const Descent& descent = tick.plan.descent;
  Course& course = tick.course;
  Carry& carry = course.carry;
  const bool first = carry.updates++ == 0;
  carry.momentum_power = (first ? 1 : carry.momentum_power) * descent.momentum;
  carry.decay_power = (first ? 1 : carry.decay_power) * descent.decay;
  double gain = descent.rule == Rule::learngdm && !first ? 1 - descent.momentum : 1;
  double correction = 1;
  if (descent.rule == Rule::adam) {
    gain = 1 / (1 - carry.momentum_power);
    correction = 1 / ::sqrt(1 - carry.decay_power);
  }
  const double warmth =
      descent.cooldown > 0 ? ::fmin(1.0, (1 - course.ledger.elapsed()) / descent.cooldown) : 1;
  Stride& stride = course.stride;
  stride = {.share = 1 / static_cast<Real>(rows),
            .rate = static_cast<Real>(warmth * gain * course.ledger.order.rate),
            .synthesiser_rate = static_cast<Real>(gain * descent.synthesiser_rate),
            .momentum = static_cast<Real>(descent.momentum),
            .decay = static_cast<Real>(descent.decay),
            .gain = static_cast<Real>(1 - descent.decay),
            .correction = static_cast<Real>(correction),
            .epsilon = static_cast<Real>(descent.epsilon),
            .clock = carry.step_clock++};
  if (descent.rule != Rule::sarprop) return;
  // The decay is meant for the summed gradient, of half the squared errors. Only the sum's sign counts.
  const NetworkView& network = tick.plan.network;
  const bool squared = network.loss == Loss::mse || network.loss == Loss::row_sse;
  const Real heat = ::exp2f(-0.015F * static_cast<Real>(carry.updates - 1));
  const auto loss = static_cast<Real>(course.reading.loss);
  stride.weight_decay = 0.01F * heat * stride.share * error_weight(network) * (squared ? Real{2} : Real{1});
  stride.small_step = 0.1F * loss;
  stride.jitter = 3 * sqrt(loss) * heat;
}

}  // namespace swarmfit::SWARMFIT_BACKEND
