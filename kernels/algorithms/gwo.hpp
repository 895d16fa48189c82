#pragma once

#include "kernels/core/stages.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

inline constexpr int kLeaders = 3;

/// The coefficient a, which falls from 2 to 0.
SWARMFIT_FN Real wolf_reach(const Swarm& swarm) {
  return static_cast<Real>(2 * (1 - (swarm.iteration() - 1) / swarm.iterations()));
}

/// Where a wolf at `here` moves. `leader_at(k)` gives the cell's part of a leader.
template <class Leader>
SWARMFIT_FN Pack encircle(const Cell& cell, Pack here, Real reach, Leader leader_at) {
  Pack total = 0;
  SWARMFIT_UNROLL
  for (int k = 0; k < kLeaders; ++k) {
    const Pack leader = leader_at(k);
    const Pack distance = abs(fma(2 * cell.uniform(2 * k + 1), leader, -here));
    total = total + fma(fma(cell.uniform(2 * k), -2 * reach, reach), distance, leader);
  }
  return total * (Real{1} / kLeaders);
}

/// Follows the authors' code, where a beaten leader is dropped rather than moved down a rank.
struct Gwo : Swarm {
  static constexpr const char* kName = "gwo";
  static constexpr const char* kTitle = "Grey Wolf Optimizer (Mirjalili, Mirjalili and Lewis 2014)";
  static constexpr int kUnchanged = -1;

  struct Ranks {
    Real loss[kLeaders];
    int wolf[kLeaders];
    Real reach;  // a
  };

  Matrix leaders = matrix(kLeaders);
  Ranks* ranks = single<Ranks>();

  SWARMFIT_FN void rank_wolves(const Team& team) const {
    team.once([&] {
      Ranks now = *ranks;
      for (int k = 0; k < kLeaders; ++k) {
        // A rank that the first batch leaves empty starts at the best point, not at the origin.
        now.wolf[k] = starting() ? progress->best_slot : kUnchanged;
        if (starting()) now.loss[k] = kInfinity;
      }
      for (int i = 0; i < population(); ++i) {
        const Real value = loss[i];
        if (value >= now.loss[kLeaders - 1]) continue;
        bool below_higher_ranks = true;
        SWARMFIT_UNROLL
        for (int k = 0; k < kLeaders; ++k) {
          if (below_higher_ranks && value < now.loss[k]) {
            now.loss[k] = value;
            now.wolf[k] = i;
          }
          below_higher_ranks = below_higher_ranks && value > now.loss[k];
        }
      }
      now.reach = wolf_reach(*this);
      *ranks = now;
    });
  }

  SWARMFIT_FN void copy_leaders(const Cell& cell) const {
    const int wolf = ranks->wolf[cell.row];
    if (wolf != kUnchanged) leaders.set(cell, y[wolf][cell]);
  }

  SWARMFIT_FN void hunt(const Cell& cell) const {
    propose(cell, encircle(cell, y[cell], ranks->reach, [&](int k) { return leaders[k][cell]; }));
  }

  [[nodiscard]] SWARMFIT_FN static int kept_points() { return kLeaders; }
  [[nodiscard]] SWARMFIT_FN StoredPoint kept_point(int k) const { return {leaders[k].data, &ranks->loss[k]}; }

  /// The leaders, and the wolves that are about to challenge them.
  [[nodiscard]] SWARMFIT_FN int stored_points() const { return kLeaders + progress->scored; }

  [[nodiscard]] SWARMFIT_FN StoredPoint stored_point(int i) const {
    return i < kLeaders ? kept_point(i) : Swarm::stored_point(i - kLeaders);
  }

  /// Sorts the leaders again, by comparing ranks 0 and 1, 1 and 2, and 0 and 1.
  SWARMFIT_FN void after_write_back(const Team& team) const {
    for (int turn = 0; turn < kLeaders; ++turn) {
      const int k = turn % 2;
      if (ranks->loss[k] <= ranks->loss[k + 1]) continue;
      team.each(search.dim, [&](int j) { swap(leaders[k].data[j], leaders[k + 1].data[j]); });
      team.once([&] { swap(ranks->loss[k], ranks->loss[k + 1]); });
    }
  }

  using Iteration = Stages<Run<&Gwo::rank_wolves>, Cells<&Gwo::copy_leaders, nullptr, kLeaders>,
                           Cells<&Gwo::hunt>, Score<>>;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
