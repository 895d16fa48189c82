#pragma once

#include "kernels/descent/descent.hpp"
#include "kernels/objectives/network.hpp"

// What gradient work is charged, in evaluations: forward passes of one network over the training rows.
namespace swarmfit {

/// A forward pass, and a backward pass at twice the cost.
inline constexpr double kGradientCost = 3;

struct DescentCosts {
  double epoch;     ///< Of steps over all rows; for lm and br, the Jacobian and the normal matrix.
  double attempt;   ///< lm and br: a factorisation and a loss.
  double evidence;  ///< br.

  /// With one attempt.
  [[nodiscard]] double whole_epoch() const { return epoch + attempt + evidence; }
  [[nodiscard]] double step(const Descent& descent, int rows) const {
    return whole_epoch() * (descent.batch > 0 && descent.batch < rows ? descent.batch / rows : 1);
  }
};

DescentCosts descent_costs(const Descent& descent, const Network& network, int rows);

/// The side of the system that lm and br solve: the weights or the residuals, whichever are fewer.
inline double system_size(const Network& network, int rows) {
  const double residuals = 1.0 * rows * network.outputs();
  return residuals < network.dim() ? residuals : network.dim();
}

}  // namespace swarmfit
