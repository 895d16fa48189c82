#pragma once

#include "kernels/core/distributions.hpp"
#include "kernels/core/stages.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// Follows the authors' code, with its jump onto the diagonal and its unweighted first coordinate.
struct Hgs : Swarm {
  static constexpr const char* kName = "hgs";
  static constexpr const char* kTitle = "Hunger Games Search (Yang, Chen, Heidari and Gandomi 2021)";

  enum { kSwitchRate, kHungerFloor };
  static constexpr Parameter kParameters[] = {
      {"switch_rate", 0.03, 0, 1, "chance of a jump, and of weighting a coordinate by hunger"},
      {"hunger_floor", 100, 0, 1e9, "least hunger gained in an iteration"},
  };

  enum { kHungerDraw, kJumpDraw, kRadiusDraw, kAngleDraw };           // for each agent
  enum { kSwitchDraw, kBestWeightDraw, kStepWeightDraw, kStepDraw };  // for each cell

  struct Agent {
    Real hunger;
    Real closeness;    // E
    Real best_weight;  // P, before its draw
    Real step_weight;  // Q, before its draw
    Real landing;
    bool jumps;
  };

  struct Step {
    Real worst, shrink, switch_rate;
  };

  Agent* agents = array<Agent>(population());
  Step* step = single<Step>();

  SWARMFIT_FN void feed(int i, Real worst) const {
    Agent& agent = agents[i];
    const RandomWords draws = agent_draws(i);
    // The comparison keeps two infinite losses from making a NaN.
    const Real gap = loss[i] == best_loss() ? 0 : loss[i] - best_loss();
    const Real span = worst - best_loss();
    const Real u = uniform_from<Real>(draws.word[kHungerDraw]);
    const Real craving = 2 * u * static_cast<Real>(search.widest) * (gap < span ? gap / span : 1);
    const Real floor = static_cast<Real>(parameter(kHungerFloor));
    agent.hunger = gap == 0 ? 0 : agent.hunger + (craving < floor ? floor * (1 + u) : craving);

    const Real decay = exp(-gap);  // cosh would overflow
    agent.closeness = 2 * decay / (1 + decay * decay);

    agent.jumps = uniform_from<Real>(draws.word[kJumpDraw]) < static_cast<Real>(parameter(kSwitchRate));
    if (agent.jumps) {
      const Real z =
          normal(uniform_from<Real>(draws.word[kRadiusDraw]), uniform_from<Real>(draws.word[kAngleDraw]));
      agent.landing = y[i].data[search.dim - 1] * (1 + z);
    }
  }

  SWARMFIT_FN void plan(const Team& team) const {
    const Real worst_now =
        largest(team, population(), [&](int i) { return loss[i] < kInfinity ? loss[i] : -kInfinity; });
    const Real worst = starting() ? worst_now : max(step->worst, worst_now);
    team.each(population(), [&](int i) { feed(i, worst); });
    const Real total = sum(team, population(), [&](int i) { return agents[i].hunger; });
    team.each(population(), [&](int i) {
      Agent& agent = agents[i];
      agent.best_weight = total > 0 ? static_cast<Real>(population()) * agent.hunger / total : 0;
      // Past this the exponential is lost in rounding, and its underflow is slow.
      agent.step_weight = 2 * (1 - exp(-min(total - agent.hunger, Real{kFloat64 ? 40 : 20})));
    });
    team.once([&] {
      // Where nobody is hungry, every weight of the best point is 1.
      const Real switch_rate = total > 0 ? static_cast<Real>(parameter(kSwitchRate)) : 0;
      *step = {worst, static_cast<Real>(2 * (1 - elapsed())), switch_rate};
    });
  }

  SWARMFIT_FN void move(const Cell& cell) const {
    const Agent& agent = agents[cell.row];
    if (agent.jumps) return propose(cell, agent.landing);
    const Mask first = is_column(cell, 0);
    const Pack by_hunger = agent.best_weight * cell.uniform(kBestWeightDraw);
    const Pack best_weight =
        select(first, 1, select(cell.uniform(kSwitchDraw) < step->switch_rate, by_hunger, 1));
    const Pack step_weight = select(first, 1, agent.step_weight * cell.uniform(kStepWeightDraw));
    const Pack u = cell.uniform(kStepDraw);
    const Pack stride = step->shrink * fma(2, u, -1) * step_weight * abs(best[cell] - y[cell]);
    propose(cell, fma(best_weight, best[cell], select(u > agent.closeness, stride, -stride)));
  }

  using Iteration = Stages<Run<&Hgs::plan>, Cells<&Hgs::move>, Score<>>;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
