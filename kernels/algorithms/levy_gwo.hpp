#pragma once

#include "kernels/algorithms/gwo.hpp"
#include "kernels/core/distributions.hpp"
#include "kernels/core/greedy.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// The source gives no equations. Here the three best wolves take Levy steps, the rest encircle them, and
/// every wolf keeps the better of its two points.
struct LevyGwo : GreedySwarm {
  static constexpr const char* kName = "levy-gwo";
  static constexpr const char* kTitle =
      "Grey wolves whose leaders make a Levy walk (Hashim and Abdullah 2018)";

  enum { kStepScale };
  static constexpr Parameter kParameters[] = {
      {"step_scale", 0.01, 0, 10, "size of a leader's first steps, as a share of the box's width"},
  };

  enum { kRadiusDraw, kAngleDraw };  // for each cell of a leader

  struct Step {
    int leader[kLeaders];
    Real reach, walk;
  };

  Step* step = single<Step>();

  SWARMFIT_FN void plan(const Team& team) const {
    team.each(population(), [&](int i) { judge(i); });
    Lowest above{-kInfinity, 0};
    for (int& leader : step->leader) {
      above = lowest_after(team, population(), above, [&](int i) { return x_loss[i]; });
      team.once([&] { leader = above.index; });
    }
    team.once([&] {
      step->reach = wolf_reach(*this);
      step->walk = static_cast<Real>(parameter(kStepScale)) * step->reach / 2;
    });
  }

  SWARMFIT_FN void select_wolves(const Cell& cell) const { settle(cell); }

  SWARMFIT_FN void move(const Cell& cell) const {
    const int* leader = step->leader;
    if (cell.row == leader[0] || cell.row == leader[1] || cell.row == leader[2]) {
      const Pack flight = levy(cell.uniform(kRadiusDraw), cell.uniform(kAngleDraw));
      propose(cell, fma(step->walk * width(cell), flight, x[cell]));
    } else {
      propose(cell, encircle(cell, x[cell], step->reach, [&](int k) { return x[leader[k]][cell]; }));
    }
  }

  using Iteration =
      Stages<Run<&LevyGwo::plan>, Cells<&LevyGwo::select_wolves>, Cells<&LevyGwo::move>, Score<>>;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
