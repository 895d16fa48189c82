#pragma once

#include "kernels/descent/tick.hpp"

// The rows of a shuffled mini-batch.
namespace swarmfit::SWARMFIT_BACKEND {

SWARMFIT_FN std::uint32_t mixed(std::uint32_t word) {
  word *= 0x9E3779B1;
  word = (word ^ word >> 15U) * 0x85EBCA77;
  return word ^ word >> 13U;
}

/// A keyed permutation of 0 .. count - 1 that needs no table: a Feistel network, repeated until it lands in
/// range.
SWARMFIT_FN int shuffled(std::uint32_t position, std::uint32_t count, const RandomWords& keys) {
  std::uint32_t half = 1;
  while ((count - 1) >> 2 * half != 0) ++half;
  const std::uint32_t mask = (1U << half) - 1;
  do {
    SWARMFIT_UNROLL
    for (const std::uint32_t key : keys.word) {
      const std::uint32_t low = position & mask;
      position = low << half | (position >> half ^ (mixed(low ^ key) & mask));
    }
  } while (position >= count);
  return static_cast<int>(position);
}

SWARMFIT_FN int* chosen_rows(const Tick& tick) {
  return reinterpret_cast<int*>(tick.at(tick.plan.chosen).data);
}

SWARMFIT_FN void choose_rows(const Tick& tick) {
  for_items(tick.share, tick.course.count, [&](int i) {
    chosen_rows(tick)[i] = shuffled(tick.course.first + i, tick.slot.table.rows, tick.course.order_keys);
  });
}

SWARMFIT_FN void gather_rows(const Tick& tick) {
  const Matrix gathered = tick.at(tick.plan.gathered);
  const Matrix table{const_cast<Real*>(tick.slot.table.values), tick.plan.table_stride};
  const int* chosen = chosen_rows(tick);
  tick.cells(tick.course.count, table.stride,
             [&](const Cell& cell) { gathered.set(cell, table[chosen[cell.row]][cell]); });
}

}  // namespace swarmfit::SWARMFIT_BACKEND
