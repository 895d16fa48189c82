#pragma once

#include "kernels/objectives/losses.hpp"

// The derivatives of the activations and the losses.
namespace swarmfit::SWARMFIT_BACKEND {

/// From the activation's value.
SWARMFIT_FN Pack slope_of(Activation activation, Pack value) {
  if (activation == Activation::logsig) return fma(-value, value, value);
  if (activation == Activation::tanh) return fma(-value, value, 1);
  if (activation == Activation::relu) return select(value > 0, 1, 0);
  return 1;
}

SWARMFIT_FN Pack sign_of(Pack value) { return select(value > 0, 1, select(value < 0, -1, 0)); }

/// What a sample's squared or absolute errors count for in its loss.
SWARMFIT_FN Real error_weight(const NetworkView& network) {
  return network.loss == Loss::mse || network.loss == Loss::mae ? 1 / static_cast<Real>(network.outputs) : 1;
}

/// Takes `seed(k, output)`, a derivative by each output, back to the logits. `network` is a logit view.
template <class Seed>
SWARMFIT_FN void through_output(const NetworkView& network, Inputs logits, Outputs deltas, Seed seed) {
  if (network.output != Activation::softmax) {
    return for_each_output(network, logits, [&](int k, Pack output) {
      store(deltas.at(k), seed(k, output) * slope_of(network.output, output));
    });
  }
  Pack mean = 0;
  for_each_output(network, logits, [&](int k, Pack output) {
    store(deltas.at(k), output);
    mean = fma(seed(k, output), output, mean);
  });
  SWARMFIT_ROLLED
  for (int k = 0; k < network.outputs; ++k) store(deltas.at(k), deltas[k] * (seed(k, deltas[k]) - mean));
}

/// The derivative of each sample's own loss by its logits.
SWARMFIT_FN void loss_deltas(const NetworkView& network, Inputs logits, Inputs targets, Outputs deltas) {
  if (network.loss == Loss::cross_entropy)
    return for_each_output(network, logits,
                           [&](int k, Pack output) { store(deltas.at(k), output - targets[k]); });
  const Real weight = error_weight(network);
  through_output(network, logits, deltas, [&](int k, Pack output) {
    const Pack error = output - targets[k];
    return network.loss == Loss::mae ? weight * sign_of(error) : 2 * weight * error;
  });
}

/// The same for the squared error before a logsig output, whose targets keep 5% away from 0 and 1.
SWARMFIT_FN void composite_deltas(const NetworkView& network, Inputs logits, Inputs targets, Outputs deltas) {
  SWARMFIT_ROLLED
  for (int k = 0; k < network.outputs; ++k) {
    const Pack target = max(Pack(0.05F), min(Pack(0.95F), targets[k]));
    store(deltas.at(k), 2 * error_weight(network) * (logits[k] - log(target / (1 - target))));
  }
}

}  // namespace swarmfit::SWARMFIT_BACKEND
