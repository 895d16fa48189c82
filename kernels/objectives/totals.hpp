#pragma once

#include "kernels/core/backend.hpp"
#include "kernels/objectives/network.hpp"

namespace swarmfit {

/// The loss, from `total(k)` for each of the network's sums. `share` is 1 over the loss's divisor.
/// For macro F1, a class has two sums: its hits, and its rows plus its predictions.
template <class Total>
SWARMFIT_FN double loss_of_sums(const NetworkView& network, double share, Total total) {
  if (network.loss != Loss::macro_f1) return total(0) * share;
  double f1s = 0;
  int seen = 0;
  for (int k = 0; k < network.outputs; ++k) {
    const double hits = total(2 * k);
    const double mentions = total(2 * k + 1);
    f1s += mentions > 0 ? 2 * hits / mentions : 0;
    seen += mentions > 0 ? 1 : 0;
  }
  return 1 - f1s / seen;
}

}  // namespace swarmfit
