#pragma once

#include "kernels/descent/sample.hpp"
#include "kernels/descent/tick.hpp"

// The rows of a shuffled mini-batch.
namespace swarmfit::SWARMFIT_BACKEND {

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
