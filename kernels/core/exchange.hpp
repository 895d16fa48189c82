#pragma once

#include "kernels/core/stages.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// The search's side of a hybrid, for any algorithm. Members are its stored points and then its best point.
template <class Algorithm>
struct Exchange : Algorithm {
  static constexpr bool kOfDriver = true;

  /// Equal losses count once, since a method may hold one point in several places.
  SWARMFIT_FN void offer(const Team& team) const {
    const int stored = this->stored_points();
    Real above = -kInfinity;
    for (int k = 0; k < this->search.picks; ++k) {
      const Lowest found = lowest_after(team, stored + 1, {above, INT_MAX}, [&](int i) {
        return i < stored ? *this->stored_point(i).loss : this->best_loss();
      });
      above = found.value;
      team.once([&] { this->memory.picks[k] = {above < kInfinity ? found.index : Pick::kNone, above, 0}; });
      if (above == kInfinity) continue;
      const Real* point = found.index < stored ? this->stored_point(found.index).point : this->best.data;
      team.each(this->search.dim, [&](int j) { picked(k)[j] = point[j]; });
    }
  }

  SWARMFIT_FN void adopt(const Team& team) const {
    for (int k = 0; k < this->search.picks; ++k) {
      const Pick pick = this->memory.picks[k];
      team.once([&] {
        this->progress->evaluations += pick.charge;
        this->progress->skipped += static_cast<double>(pick.charge) / this->population();
      });
      if (pick.member == Pick::kNone) continue;
      if (pick.member < this->stored_points()) replace(team, this->stored_point(pick.member), k);
      if (pick.loss >= this->best_loss()) continue;
      if (this->search.adopts_points)
        team.each(this->search.dim, [&](int j) { this->best.data[j] = picked(k)[j]; });
      team.once([&] { this->progress->best = pick.loss; });
    }
    this->after_write_back(team);
  }

  using Both = Stages<Run<&Exchange::offer>, Run<&Exchange::adopt>>;

 private:
  [[nodiscard]] SWARMFIT_FN Real* picked(int k) const {
    return this->memory.picked + offset(k, this->search.dim);
  }

  SWARMFIT_FN void replace(const Team& team, const StoredPoint& stored, int k) const {
    team.once([&] {
      *stored.loss = this->memory.picks[k].loss;
      if (stored.failures != nullptr) *stored.failures = 0;
    });
    if (!this->search.adopts_points) return;
    team.each(this->search.dim, [&](int j) {
      stored.point[j] = picked(k)[j];
      if (stored.position != nullptr) stored.position[j] = picked(k)[j];
      if (stored.velocity != nullptr) stored.velocity[j] = 0;
    });
  }
};

/// Functions have no gradient methods, and so no hybrids.
#ifdef SWARMFIT_FLOAT64
template <class Algorithm>
using ExchangeStages = List<>;
#else
template <class Algorithm>
using ExchangeStages = typename Exchange<Algorithm>::Both;
#endif

}  // namespace swarmfit::SWARMFIT_BACKEND
