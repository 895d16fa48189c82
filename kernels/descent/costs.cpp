#include "kernels/descent/costs.hpp"

namespace swarmfit {

DescentCosts descent_costs(const Descent& descent, const Network& network, int rows) {
  const double outputs = network.outputs();
  if (descent.needs_jacobian()) {
    const double size = system_size(network, rows);
    const double factorisation = size * size * size / 6 / rows / network.dim();
    return {1 + 2 * outputs + outputs * (size + 1) / 2, 1 + factorisation,
            descent.rule == Rule::br ? 2 * factorisation : 0};
  }
  double synthesisers = 0;
  for (const Layer& layer : network.layers()) {
    if (descent.synthesiser_rate > 0 && &layer != &network.layers().back())
      synthesisers += layer.units * (layer.units + outputs + 1);
  }
  return {kGradientCost + 2 * synthesisers / network.dim(), 0, 0};
}

}  // namespace swarmfit
