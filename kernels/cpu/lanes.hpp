#pragma once

#include <algorithm>

#include "kernels/cpu/pack.hpp"
#include "kernels/cpu/random_fill.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// The uniforms of a sweep over cells. Philox is fastest in long runs, so each draw that a stage really
/// uses is made a window at a time.
class CellDraws {
 public:
  static constexpr int kMostDraws = 8;

  /// `first_draw` is the stream of draw 0, and `end` the position past the sweep's last pack.
  SWARMFIT_FN CellDraws(const RandomStream& first_draw, int end) : first_draw_(first_draw), end_(end) {
    for (int& start : starts_) start = -kWindow;
  }

  /// Positions must not decrease.
  SWARMFIT_FN Pack uniform(int draw, int position) {
    if (position - (kWindow - kLanes) > starts_[draw]) [[unlikely]] {
      refill(draw, position);
    }
    return uniforms_from(words_[draw] + (position - starts_[draw]));
  }

 private:
  static constexpr int kWindow = 960;

  SWARMFIT_CALLED void refill(int draw, int position) {
    RandomStream stream = first_draw_;
    stream.counter[1] += draw;
    starts_[draw] = position / 4 * 4;
    fill_random(stream, position / 4, min(kWindow, end_ - starts_[draw]), words_[draw]);
  }

  alignas(64) std::uint32_t words_[kMostDraws][kWindow];
  int starts_[kMostDraws];
  RandomStream first_draw_;
  int end_;
};

/// kLanes neighbouring coordinates of one row.
struct Cell {
  int row;
  int column;
  int position;
  CellDraws& draws;

  [[nodiscard]] SWARMFIT_FN Pack uniform(int draw) const { return draws.uniform(draw, position); }
};

/// Whoever does a run stage: here, one thread.
struct Team {
  template <class Body>
  SWARMFIT_FN void each(int count, Body body) const {
    for (int i = 0; i < count; ++i) body(i);
  }

  template <class Body>
  SWARMFIT_FN void once(Body body) const {
    body();
  }

  /// `neutral` must change nothing when combined, and `combine` must not care about order.
  template <class T, class Value, class Combine>
  [[nodiscard]] SWARMFIT_FN T fold(int count, T neutral, Value value, Combine combine) const {
    for (int i = 0; i < count; ++i) neutral = combine(neutral, value(i));
    return neutral;
  }

  /// `before` must be a total order.
  template <class Before>
  SWARMFIT_FN void sort(int* items, int count, Before before) const {
    std::sort(items, items + count, before);
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
