#pragma once

#include "kernels/core/philox.hpp"
#include "kernels/cuda/block.hpp"
#include "kernels/cuda/pack.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// kLanes neighbouring coordinates of one row.
struct Cell {
  int row;
  int column;
  int position;
  RandomStream first_draw;

  [[nodiscard]] SWARMFIT_FN Pack uniform(int draw) const {
    RandomStream stream = first_draw;
    stream.counter[1] += draw;
    const RandomWords words = random_words(stream, position / kLanes);
    return by_lane([&](int k) { return uniform_from<Real>(words.word[k]); });
  }
};

/// Whoever does a run stage: here, one warp.
struct Team {
  template <class Body>
  SWARMFIT_FN void each(int count, Body body) const {
    block::warp_barrier();
    for (int i = block::lane(); i < count; i += block::kWarp) body(i);
    block::warp_barrier();
  }

  template <class Body>
  SWARMFIT_FN void once(Body body) const {
    each(1, [&](int /*only*/) { body(); });
  }

  template <class T, class Value, class Combine>
  [[nodiscard]] SWARMFIT_FN T fold(int count, T neutral, Value value, Combine combine) const {
    for (int i = block::lane(); i < count; i += block::kWarp) neutral = combine(neutral, value(i));
    return block::combine_lanes(neutral, combine);
  }

  /// A bitonic network whose comparisons all point one way, so that it needs no padding to a power of two.
  template <class Before>
  SWARMFIT_FN void sort(int* items, int count, Before before) const {
    for (int half = 1; half < count; half *= 2) {
      for (int step = half; step > 0; step /= 2) {
        each(count, [&](int i) {
          const int partner = i ^ (step == half ? 2 * half - 1 : step);
          if (partner <= i || partner >= count || !before(items[partner], items[i])) return;
          const int moved = items[i];
          items[i] = items[partner];
          items[partner] = moved;
        });
      }
    }
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
