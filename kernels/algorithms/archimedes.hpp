#pragma once

#include "kernels/core/distributions.hpp"
#include "kernels/core/greedy.hpp"
#include "kernels/core/stages.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// Follows the authors' code, except that each coordinate is clamped: theirs lets points leave the box.
struct Archimedes : GreedySwarm {
  static constexpr const char* kName = "archimedes";
  static constexpr const char* kAlias = "aoa";
  static constexpr const char* kTitle = "Archimedes Optimization Algorithm (Hashim et al. 2021)";

  enum { kC1, kC2, kC3, kC4 };
  static constexpr Parameter kParameters[] = {
      {"c1", 2, 0, 100, "step length while exploring"},
      {"c2", 6, 0, 100, "step length while exploiting"},
      {"c3", 2, 0, 100, "how soon the target grows from the origin to the best point"},
      {"c4", 0.5, -1, 2, "bias in the sign of a step: 0.5 is none"},
  };

  enum { kDensityDraw = 1, kVolumeDraw, kAccelerationDraw };  // for each cell, at the start
  enum { kStepDraw, kChoiceDraw };                            // for each cell
  enum { kDivisorDraw, kPartnerDraw };                        // for each agent

  struct Agent {
    Real divisor;
    int partner;
    Real least, most;
  };

  struct Step {
    Real blend, length, target, plus_below;
    Real least, scale;
    bool colliding, exploring;
  };

  Matrix density = matrix(population());
  Matrix volume = matrix(population());
  Matrix acceleration = matrix(population());
  Row best_density = row();
  Row best_volume = row();
  Row best_acceleration = row();
  Agent* agents = array<Agent>(population());
  Step* step = single<Step>();

  SWARMFIT_FN void immerse(const Cell& cell) const {
    density.set(cell, positive(cell.uniform(kDensityDraw)));
    volume.set(cell, positive(cell.uniform(kVolumeDraw)));
    acceleration.set(cell, random_point(cell, kAccelerationDraw));
  }

  SWARMFIT_FN void plan(const Team& team) const {
    team.each(population(), [&](int i) {
      judge(i);
      const RandomWords draws = agent_draws(i);
      agents[i].divisor = positive(uniform_from<Real>(draws.word[kDivisorDraw]));
      agents[i].partner = index_from(draws.word[kPartnerDraw], population());
    });
    team.once([&] {
      const double transfer = ::exp(elapsed() - 1);
      step->colliding = transfer < 0.45;
      step->exploring = transfer < 0.4;
      step->blend = uniform_from<Real>(run_draws().word[0]);
      step->length =
          static_cast<Real>((step->exploring ? parameter(kC1) : parameter(kC2)) * (1 / transfer - elapsed()));
      step->target = static_cast<Real>(min(1.0, parameter(kC3) * transfer));
      step->plus_below = static_cast<Real>((0.5 + parameter(kC4)) / 2);
    });
  }

  SWARMFIT_FN void copy_best(const Cell& cell) const {
    best_density.set(cell, density[progress->best_slot][cell]);
    best_volume.set(cell, volume[progress->best_slot][cell]);
    best_acceleration.set(cell, acceleration[progress->best_slot][cell]);
  }

  SWARMFIT_FN void blend(const Cell& cell) const {
    settle(cell);
    density.set(cell, fma(step->blend, best_density[cell] - density[cell], density[cell]));
    volume.set(cell, fma(step->blend, best_volume[cell] - volume[cell], volume[cell]));
  }

  /// Leaves the raw acceleration in y, which is free between selection and the move.
  [[nodiscard]] SWARMFIT_FN Pack collide(const Cell& cell) const {
    const Agent& agent = agents[cell.row];
    const int k = agent.partner;
    const Pack force = step->colliding ? fma(volume[k][cell], acceleration[k][cell], density[k][cell])
                                       : fma(best_volume[cell], best_acceleration[cell], best_density[cell]);
    const Pack raw = force / (agent.divisor * density[cell] * volume[cell]);
    y.set(cell, raw);
    return raw;
  }

  SWARMFIT_FN void note_extremes(int i, const RowSummary& raw) const {
    agents[i].least = raw.least;
    agents[i].most = raw.most;
  }

  SWARMFIT_FN void normalise(const Team& team) const {
    const Real least = -largest(team, population(), [&](int i) { return -agents[i].least; });
    const Real most = largest(team, population(), [&](int i) { return agents[i].most; });
    team.once([&] {
      step->least = least;
      step->scale = most > least ? Real{0.9} / (most - least) : 0;
    });
  }

  SWARMFIT_FN void move(const Cell& cell) const {
    const Pack normalised = fma(y[cell] - step->least, step->scale, Real{0.1});
    acceleration.set(cell, normalised);
    const Pack length = step->length * cell.uniform(kStepDraw) * normalised;
    const Pack choice = cell.uniform(kChoiceDraw);
    if (step->exploring) {
      propose(cell, fma(length, x.from_random_rows(cell, choice, population()) - x[cell], x[cell]));
    } else {
      const Pack towards = fma(step->target, best[cell], -x[cell]);
      propose(cell, fma(select(choice < step->plus_below, length, -length), towards, best[cell]));
    }
  }

  using Start = Cells<&Archimedes::immerse>;
  using Iteration = Stages<Run<&Archimedes::plan>, Cells<&Archimedes::copy_best, &Swarm::if_improved, 1>,
                           Cells<&Archimedes::blend>, Rows<&Archimedes::collide, &Archimedes::note_extremes>,
                           Run<&Archimedes::normalise>, Cells<&Archimedes::move>, Score<>>;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
