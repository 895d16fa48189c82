#pragma once

#include "kernels/core/distributions.hpp"
#include "kernels/core/stages.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// The population is the food sources: half the agents. Where several onlookers share a source, only the
/// best competes with it.
struct Abc : Swarm {
  static constexpr const char* kName = "abc";
  static constexpr const char* kTitle = "Artificial Bee Colony (Karaboga and Basturk)";
  static constexpr bool kFixedCost = false;
  static constexpr int kNobody = -1;

  enum { kLimit, kModificationRate };
  static constexpr Parameter kParameters[] = {
      {"limit", 0, 0, 1e9, "failures before a source is left; 0 means sources x dimensions", true},
      {"modification_rate", 0, 0, 1, "chance of changing each coordinate besides the chosen one"},
  };

  enum { kScoutDraw, kModifyDraw, kOtherStepDraw };              // for each cell
  enum { kColumnDraw, kPartnerDraw, kStepDraw, kRouletteDraw };  // for each bee

  struct Source {
    Real loss;
    int failures;
    int winner;  ///< The bee whose proposal is about to replace it.
  };

  struct Bee {
    int source, partner, column;
    Real step;
  };

  struct Step {
    int abandoned;
    Real modification_rate;
  };

  Matrix food = matrix(population());
  Source* sources = array<Source>(population());
  Bee* bees = array<Bee>(population());
  double* roulette = array<double>(population());
  Step* step = single<Step>();

  static constexpr int first_batch(const Search& /*search*/, int agents) { return agents / 2; }

  SWARMFIT_FN void send(int bee, int source, const RandomWords& draws) const {
    const int other = index_from(draws.word[kPartnerDraw], population() - 1);
    bees[bee] = {source, other + (other >= source ? 1 : 0), index_from(draws.word[kColumnDraw], search.dim),
                 2 * uniform_from<Real>(draws.word[kStepDraw]) - 1};
  }

  /// Takes in the start or the scout's find first.
  SWARMFIT_FN void send_employed(const Team& team) const {
    team.each(population(), [&](int i) {
      const int winner = starting() ? i : (i == step->abandoned ? 0 : kNobody);
      if (winner != kNobody) sources[i] = {loss[winner], 0, winner};
      sources[i].winner = winner;
      send(i, i, agent_draws(i));
    });
    team.once([&] {
      step->modification_rate = static_cast<Real>(parameter(kModificationRate));
      progress->batch = population();
    });
  }

  SWARMFIT_FN void judge_bees(const Team& team) const {
    team.each(population(), [&](int i) { sources[i].winner = kNobody; });
    team.once([&] {
      for (int bee = 0; bee < population(); ++bee) {
        Source& source = sources[bees[bee].source];
        if (loss[bee] < source.loss) {
          source = {loss[bee], 0, bee};
        } else if (source.winner == kNobody) {
          ++source.failures;
        }
      }
    });
  }

  SWARMFIT_FN void send_onlookers(const Team& team) const {
    judge_bees(team);
    team.each(population(), [&](int i) {
      const Real value = sources[i].loss;
      roulette[i] = value >= 0 ? 1 / (1 + value) : 1 - value;
    });
    team.once([&] {
      for (int i = 1; i < population(); ++i) roulette[i] += roulette[i - 1];
    });
    team.each(population(), [&](int bee) {
      const RandomWords draws = agent_draws(bee);
      send(bee, spin(roulette, population(), draws.word[kRouletteDraw]), draws);
    });
  }

  SWARMFIT_FN void send_scout(const Team& team) const {
    judge_bees(team);
    const int stalest =
        lowest(team, population(), [&](int i) { return -static_cast<Real>(sources[i].failures); }).index;
    team.once([&] {
      const double limit = parameter(kLimit) > 0 ? parameter(kLimit) : 1.0 * population() * search.dim;
      const bool exhausted = sources[stalest].failures > limit;
      step->abandoned = exhausted ? stalest : kNobody;
      progress->batch = exhausted ? 1 : 0;
    });
  }

  SWARMFIT_FN void replace(const Cell& cell) const {
    const int winner = sources[cell.row].winner;
    if (winner != kNobody) food.set(cell, y[winner][cell]);
  }

  SWARMFIT_FN void forage(const Cell& cell) const {
    const Bee& bee = bees[cell.row];
    Pack others = 0;
    if (step->modification_rate > 0) {
      const Mask modified = cell.uniform(kModifyDraw) < step->modification_rate;
      others = select(modified, fma(2, cell.uniform(kOtherStepDraw), -1), 0);
    }
    const Pack here = food[bee.source][cell];
    propose(cell,
            fma(select(is_column(cell, bee.column), bee.step, others), here - food[bee.partner][cell], here));
  }

  SWARMFIT_FN void scout(const Cell& cell) const { propose(cell, random_point(cell, kScoutDraw)); }

  [[nodiscard]] SWARMFIT_FN int kept_points() const { return population(); }

  [[nodiscard]] SWARMFIT_FN StoredPoint kept_point(int i) const {
    return {.point = food[i].data, .loss = &sources[i].loss, .failures = &sources[i].failures};
  }

  [[nodiscard]] SWARMFIT_FN int stored_points() const { return population(); }

  [[nodiscard]] SWARMFIT_FN StoredPoint stored_point(int i) const {
    return i == step->abandoned ? Swarm::stored_point(0) : kept_point(i);
  }

  using Forage = Stages<Cells<&Abc::replace>, Cells<&Abc::forage>, Score<>>;
  using Iteration =
      Stages<Run<&Abc::send_employed>, Forage, Run<&Abc::send_onlookers>, Forage, Run<&Abc::send_scout>,
             Cells<&Abc::replace>, Cells<&Abc::scout, &Swarm::batch, 1>, Score<1>>;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
