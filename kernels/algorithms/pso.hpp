#pragma once

#include "kernels/core/greedy.hpp"
#include "kernels/core/stages.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// A particle is at y, and x is its personal best. The defaults are Clerc's constriction.
struct Pso : GreedySwarm {
  static constexpr const char* kName = "pso";
  static constexpr const char* kTitle = "Global-best particle swarm, with Clerc's constriction";

  enum { kInertia, kInertiaDrop, kPull, kSpeedLimit };
  static constexpr Parameter kParameters[] = {
      {"inertia", 0.7298438, 0, 2, "share of its velocity that a particle keeps"},
      {"inertia_drop", 0, 0, 2, "how far the inertia falls over the run"},
      {"pull", 1.4961798, 0, 10, "attraction to the personal and the global best"},
      {"speed_limit", 0.2, 0, 100, "longest step, as a share of the box's width"},
  };

  enum { kOwnPullDraw, kBestPullDraw };

  struct Step {
    Real inertia, pull, speed_limit;
  };

  Matrix velocity = matrix(population());
  Step* step = single<Step>();

  SWARMFIT_FN void plan(const Team& team) const {
    team.each(population(), [&](int i) { judge(i); });
    team.once([&] {
      *step = {static_cast<Real>(parameter(kInertia) - parameter(kInertiaDrop) * elapsed()),
               static_cast<Real>(parameter(kPull)), static_cast<Real>(parameter(kSpeedLimit))};
    });
  }

  SWARMFIT_FN void fly(const Cell& cell) const {
    const Pack here = y[cell];
    const Pack pulls = fma(cell.uniform(kOwnPullDraw), settle(cell) - here,
                           cell.uniform(kBestPullDraw) * (best[cell] - here));
    const Pack limit = step->speed_limit * width(cell);
    const Pack speed = max(-limit, min(limit, fma(step->pull, pulls, step->inertia * velocity[cell])));
    const Pack next = here + speed;
    velocity.set(cell, select((next < lower[cell]) | (next > upper[cell]), 0, speed));
    propose(cell, next);
  }

  [[nodiscard]] SWARMFIT_FN StoredPoint stored_point(int i) const {
    const StoredPoint personal_best = GreedySwarm::stored_point(i);
    return {personal_best.point, personal_best.loss, y[i].data, velocity[i].data};
  }

  using Iteration = Stages<Run<&Pso::plan>, Cells<&Pso::fly>, Score<>>;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
