#pragma once

#include "kernels/objectives/dense.hpp"
#include "kernels/objectives/totals.hpp"

// All of these start from the logits: the last layer before `network.output` is applied.
namespace swarmfit::SWARMFIT_BACKEND {

/// softmax(z) = exp(z - peak) / total, which cannot overflow.
struct Softmax {
  Pack peak;
  Pack total = 0;

  SWARMFIT_FN Softmax(Inputs logits, int outputs) : peak(logits[0]) {
    SWARMFIT_ROLLED
    for (int k = 1; k < outputs; ++k) peak = max(peak, logits[k]);
    SWARMFIT_ROLLED
    for (int k = 0; k < outputs; ++k) total = total + exp(logits[k] - peak);
  }
};

/// Calls `use(k, value)` with each output of the network.
template <class Use>
SWARMFIT_FN void for_each_output(const NetworkView& network, Inputs logits, Use use) {
  if (network.output == Activation::softmax) {
    const Softmax softmax(logits, network.outputs);
    const Pack share = 1 / softmax.total;
    SWARMFIT_ROLLED
    for (int k = 0; k < network.outputs; ++k) use(k, exp(logits[k] - softmax.peak) * share);
  } else if (network.output == Activation::logsig) {
    SWARMFIT_ROLLED
    for (int k = 0; k < network.outputs; ++k) use(k, activated(Activation::logsig, logits[k]));
  } else {
    SWARMFIT_ROLLED
    for (int k = 0; k < network.outputs; ++k) use(k, logits[k]);
  }
}

/// Taking it from the logits keeps a slope where the outputs have rounded to 0 or 1.
SWARMFIT_FN Pack cross_entropy(const NetworkView& network, Inputs logits, Inputs targets) {
  Pack total = 0;
  if (network.output == Activation::softmax) {
    const Softmax softmax(logits, network.outputs);
    SWARMFIT_ROLLED
    for (int k = 0; k < network.outputs; ++k) total = fma(targets[k], softmax.peak - logits[k], total);
    return total + log(softmax.total);
  }
  SWARMFIT_ROLLED
  for (int k = 0; k < network.outputs; ++k) {
    const Pack z = logits[k];
    total = total + fma(-targets[k], z, max(Pack(0), z)) + log(1 + exp(-abs(z)));
  }
  return total;
}

/// `value(k)` of the predicted class, which has the largest logit, and among equals the lowest number.
template <class Value>
SWARMFIT_FN Pack of_predicted(const NetworkView& network, Inputs logits, Value value) {
  Pack peak = logits[0];
  Pack found = value(0);
  SWARMFIT_ROLLED
  for (int k = 1; k < network.outputs; ++k) {
    found = select(logits[k] > peak, value(k), found);
    peak = max(peak, logits[k]);
  }
  return found;
}

SWARMFIT_FN Pack misclassified(const NetworkView& network, Inputs logits, Inputs targets) {
  return 1 - of_predicted(network, logits, [&](int k) { return targets[k]; });
}

/// Calls `add(k, terms)` for each of macro F1's sums. Lanes past the first `samples` get 0.
template <class AddTerms>
SWARMFIT_FN void tally_classes(const NetworkView& network, Inputs logits, Inputs targets, int samples,
                               AddTerms add) {
  const Pack counted = select(count_from(-samples) < 0, 1, 0);
  const Pack predicted = of_predicted(network, logits, [](int k) { return Pack(static_cast<Real>(k)); });
  SWARMFIT_ROLLED
  for (int k = 0; k < network.outputs; ++k) {
    const Pack named = select(predicted == static_cast<Real>(k), counted, 0);
    add(2 * k, named * targets[k]);
    add(2 * k + 1, fma(counted, targets[k], named));
  }
}

SWARMFIT_FN Pack row_weights(const NetworkView& network, Inputs targets) { return targets[network.outputs]; }

SWARMFIT_FN Pack add_error(Loss loss, Pack total, Pack error) {
  return loss == Loss::mae ? total + abs(error) : fma(error, error, total);
}

SWARMFIT_FN Pack pack_losses(const NetworkView& network, Inputs logits, Inputs targets) {
  if (network.loss == Loss::cross_entropy) return cross_entropy(network, logits, targets);
  if (network.loss == Loss::error_rate) return misclassified(network, logits, targets);
  Pack total = 0;
  for_each_output(network, logits,
                  [&](int k, Pack output) { total = add_error(network.loss, total, output - targets[k]); });
  return total;
}

/// Each sample's term of the loss. Lanes of the last pack past the first `samples` are padding, and get 0.
template <int Packs>
SWARMFIT_FN void sample_losses(const NetworkView& network, Inputs logits, Inputs targets, int samples,
                               Pack (&losses)[Packs]) {
  if (network.output == Activation::linear && (network.loss == Loss::mse || network.loss == Loss::row_sse)) {
    // The commonest case, with all packs side by side.
    for (Pack& loss : losses) loss = 0;
    SWARMFIT_ROLLED
    for (int k = 0; k < network.outputs; ++k) {
      SWARMFIT_UNROLL
      for (int p = 0; p < Packs; ++p)
        losses[p] = add_error(Loss::mse, losses[p], load(logits.at(k, p)) - load(targets.at(k, p)));
    }
  } else {
    SWARMFIT_UNROLL
    for (int p = 0; p < Packs; ++p) losses[p] = pack_losses(network, logits.from(0, p), targets.from(0, p));
  }
  if (network.weighted) {
    SWARMFIT_UNROLL
    for (int p = 0; p < Packs; ++p) losses[p] = losses[p] * row_weights(network, targets.from(0, p));
  }
  if (samples < Packs * kLanes)
    losses[Packs - 1] = select(count_from((Packs - 1) * kLanes - samples) < 0, losses[Packs - 1], 0);
}

/// The same for one pack.
SWARMFIT_FN Pack sample_losses(const NetworkView& network, Inputs logits, Inputs targets, int samples) {
  Pack losses[1];
  sample_losses(network, logits, targets, samples, losses);
  return losses[0];
}

}  // namespace swarmfit::SWARMFIT_BACKEND
