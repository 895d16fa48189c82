#pragma once

#include "kernels/core/swarm.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// A swarm whose agents each keep the best point that they have proposed.
struct GreedySwarm : Swarm {
  Matrix x = matrix(population());
  Real* x_loss = array<Real>(population());
  bool* accepted = array<bool>(population());

  /// Decides on an agent's last proposal. Call it in a run stage, and `settle` in the next sweep.
  SWARMFIT_FN void judge(int agent) const {
    accepted[agent] = starting() || loss[agent] < x_loss[agent];
    if (accepted[agent]) x_loss[agent] = loss[agent];
  }

  /// Carries the decision out, and returns the agent's point.
  SWARMFIT_FN Pack settle(const Cell& cell) const {
    if (!accepted[cell.row]) return x[cell];
    x.set(cell, y[cell]);
    return y[cell];
  }

  [[nodiscard]] SWARMFIT_FN int stored_points() const { return population(); }

  [[nodiscard]] SWARMFIT_FN int kept_points() const { return population(); }
  [[nodiscard]] SWARMFIT_FN StoredPoint kept_point(int agent) const {
    return {x[agent].data, x_loss + agent};
  }

  /// Between iterations, the last batch has not been judged yet.
  [[nodiscard]] SWARMFIT_FN StoredPoint stored_point(int agent) const {
    if (agent < progress->scored && loss[agent] < x_loss[agent]) return Swarm::stored_point(agent);
    return kept_point(agent);
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
