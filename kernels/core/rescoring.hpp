#pragma once

#include "kernels/core/stages.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// Scores a search's points again between two iterations, after its rows have changed. Engines score
/// proposals alone, so the kept points, and then the best, trade places with those and back.
template <class Algorithm>
struct Rescoring : Algorithm {
  static constexpr bool kOfDriver = true;

  SWARMFIT_FN void ask_for_last_batch(const Team& team) const {
    team.once([&] {
      Progress& now = *this->progress;
      now.set_aside = now.batch;
      now.batch = now.scored;
      // Old and new losses must never meet, and a finished run is given no new ones.
      if (now.evaluations + cost() >= this->search.budget) now.evaluations = this->search.budget;
    });
  }

  [[nodiscard]] SWARMFIT_FN int kept() const { return this->kept_points(); }

  SWARMFIT_FN void trade_kept(const Cell& cell) const { trade(Row{this->kept_point(cell.row).point}, cell); }

  SWARMFIT_FN void trade_kept_losses(const Team& team) const {
    team.each(kept(), [&](int i) { swap(*this->kept_point(i).loss, this->loss[i]); });
    team.once([&] { this->progress->batch = kept(); });
  }

  SWARMFIT_FN void trade_best(const Cell& cell) const { trade(this->best, cell); }

  SWARMFIT_FN void trade_best_loss(const Team& team) const {
    team.once([&] {
      const Real own = this->best_loss();
      this->progress->best = this->loss[0];
      this->loss[0] = own;
      this->progress->batch = 1;
    });
  }

  SWARMFIT_FN void close(const Team& team) const {
    const auto mend = [](auto& value) { value = value > -kInfinity ? value : kInfinity; };
    team.each(this->progress->scored, [&](int i) { mend(this->loss[i]); });
    team.each(kept(), [&](int i) { mend(*this->kept_point(i).loss); });
    team.once([&] {
      Progress& now = *this->progress;
      mend(now.best);
      now.batch = now.set_aside;
      if (is_finished(this->search, now)) return;
      now.evaluations += cost();
      now.skipped += static_cast<double>(cost()) / this->population();
    });
  }

  using TradeKept =
      Stages<Cells<&Rescoring::trade_kept, &Rescoring::kept>, Run<&Rescoring::trade_kept_losses>>;
  using TradeBest = Stages<Cells<&Rescoring::trade_best, nullptr, 1>, Run<&Rescoring::trade_best_loss>>;
  using All = Stages<Run<&Rescoring::ask_for_last_batch>, Losses<>, TradeKept, Losses<>, TradeKept, TradeBest,
                     Losses<1>, TradeBest, Run<&Rescoring::close>>;

 private:
  [[nodiscard]] SWARMFIT_FN int cost() const { return this->progress->scored + kept() + 1; }

  SWARMFIT_FN void trade(Row stored, const Cell& cell) const {
    const Pack point = stored[cell];
    stored.set(cell, this->y[cell]);
    this->y.set(cell, point);
  }
};

/// A function has no rows to change.
#ifdef SWARMFIT_FLOAT64
template <class Algorithm>
using RescoringStages = List<>;
#else
template <class Algorithm>
using RescoringStages = typename Rescoring<Algorithm>::All;
#endif

}  // namespace swarmfit::SWARMFIT_BACKEND
