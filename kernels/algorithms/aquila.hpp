#pragma once

#include "kernels/core/distributions.hpp"
#include "kernels/core/greedy.hpp"
#include "kernels/core/stages.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// Follows the authors' code, except that a proposal is clamped before it is scored, and scored once.
struct Aquila : GreedySwarm {
  static constexpr const char* kName = "aquila";
  static constexpr const char* kAlias = "ao";
  static constexpr const char* kTitle = "Aquila Optimizer (Abualigah et al. 2021)";

  enum { kAlpha, kDelta };
  static constexpr Parameter kParameters[] = {
      {"alpha", 0.1, 0, 1, "weight of the best point's lead over the mean, in the low flight"},
      {"delta", 0.1, 0, 1, "weight of the random point, in the low flight"},
  };

  enum { kRadiusDraw, kAngleDraw };                        // for each cell
  enum { kMoveDraw, kFirstDraw, kSecondDraw, kPeerDraw };  // for each agent
  enum { kMotionDraw, kQualityDraw };                      // for the run

  struct Agent {
    Real u, v, own_mean;
    int peer;
    bool expanded;
  };

  struct Step {
    Real remaining, motion, quality, alpha, delta;
    bool exploring;
  };

  Row spiral = row();
  Row mean = row();
  Agent* agents = array<Agent>(population());
  Step* step = single<Step>();

  SWARMFIT_FN void wind_spiral(int column) const {
    const double j = column + 1;
    spiral.data[column] = static_cast<Real>((10 + 0.0265 * j) * (::cos(0.005 * j) - ::sin(0.005 * j)));
  }

  SWARMFIT_FN void plan(const Team& team) const {
    team.each(population(), [&](int i) {
      judge(i);
      const RandomWords draws = agent_draws(i);
      agents[i].expanded = uniform_from<Real>(draws.word[kMoveDraw]) < 0.5F;
      agents[i].u = uniform_from<Real>(draws.word[kFirstDraw]);
      agents[i].v = uniform_from<Real>(draws.word[kSecondDraw]);
      agents[i].peer = index_from(draws.word[kPeerDraw], population());
    });
    team.once([&] {
      const RandomWords draws = run_draws();
      const double power =
          (2 * uniform_from<Real>(draws.word[kQualityDraw]) - 1) / (iterations() - 1) / (iterations() - 1);
      *step = {static_cast<Real>(1 - elapsed()),
               2 * uniform_from<Real>(draws.word[kMotionDraw]) - 1,
               static_cast<Real>(::exp(::log(iteration()) * power)),
               static_cast<Real>(parameter(kAlpha)),
               static_cast<Real>(parameter(kDelta)),
               3 * iteration() <= 2 * iterations()};
    });
  }

  [[nodiscard]] SWARMFIT_FN Pack position(const Cell& cell) const { return settle(cell); }

  SWARMFIT_FN void note_own_mean(int i, const RowSummary& point) const {
    agents[i].own_mean = point.sum / static_cast<Real>(search.dim);
  }

  [[nodiscard]] SWARMFIT_FN int if_exploiting() const { return step->exploring ? 0 : 1; }

  SWARMFIT_FN void average(const Cell& cell) const {
    Pack total = 0;
    for (int i = 0; i < population(); ++i) total = total + x[i][cell];
    mean.set(cell, total / static_cast<Real>(population()));
  }

  [[nodiscard]] SWARMFIT_FN Pack target(const Cell& cell) const {
    const Agent& agent = agents[cell.row];
    const Pack b = best[cell];
    if (agent.expanded) {
      if (step->exploring) return fma(step->remaining, b, agent.u * (agent.own_mean - b));  // high soar
      const Pack somewhere = fma(width(cell), agent.v, lower[cell]);
      return step->alpha * (b - mean[cell]) - agent.u + step->delta * somewhere;  // low flight
    }
    const Pack flight = levy(cell.uniform(kRadiusDraw), cell.uniform(kAngleDraw));
    if (step->exploring) return fma(b, flight, fma(agent.u, spiral[cell], x[agent.peer][cell]));  // contour
    return step->quality * b - step->motion * agent.u * x[cell] - 2 * step->remaining * flight +
           step->motion * agent.v;  // walk and grab
  }

  SWARMFIT_FN void move(const Cell& cell) const { propose(cell, target(cell)); }

  using Start = Columns<&Aquila::wind_spiral>;
  using Iteration = Stages<Run<&Aquila::plan>, Rows<&Aquila::position, &Aquila::note_own_mean>,
                           Cells<&Aquila::average, &Aquila::if_exploiting, 1>, Cells<&Aquila::move>, Score<>>;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
