#pragma once

#include "kernels/core/worker.hpp"
#include "kernels/descent/slot.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// A stage's view of a descent. A tick is one round of the stages, on one chunk of rows.
struct Tick {
  const DescentPlan& plan;
  const Slot& slot;
  Share share;
  Course& course = *slot.course;

  [[nodiscard]] SWARMFIT_FN Matrix at(const Sheet& sheet) const {
    return {slot.workspace + sheet.at, sheet.stride};
  }
  [[nodiscard]] SWARMFIT_FN int depth() const { return plan.network.depth; }
  [[nodiscard]] SWARMFIT_FN bool due(Duty duty) const { return (course.duties & duty) != 0; }
  [[nodiscard]] SWARMFIT_FN bool learning() const { return course.pass == Pass::learn; }

  /// This tick's rows of the table.
  [[nodiscard]] SWARMFIT_FN Matrix samples() const {
    if (due(kGather)) return at(plan.gathered);
    return {const_cast<Real*>(slot.table.values) + offset(course.first, plan.table_stride),
            plan.table_stride};
  }

  /// Each row ends in a 1.
  [[nodiscard]] SWARMFIT_FN Matrix inputs_of(int layer) const {
    return layer == 0 ? samples() : at(plan.layers[layer - 1].outputs);
  }

  [[nodiscard]] SWARMFIT_FN RandomStream stream(Purpose purpose, std::uint32_t clock, int layer) const {
    return random_stream(plan.search.seed, slot.table.id, purpose, clock, Scope::cell, layer);
  }

  template <class Body>
  SWARMFIT_FN void cells(int rows, int columns, Body body) const {
    for_cells(share, rows, columns, {}, 0, body);
  }

  /// `body(column)` for the first column of each pack.
  template <class Body>
  SWARMFIT_FN void packs(int columns, Body body) const {
    for_items(share, (columns + kLanes - 1) / kLanes, [&](int pack) { body(pack * kLanes); });
  }
};

SWARMFIT_FN Real* place(const Matrix& matrix, int row, int column) { return matrix[row].data + column; }

}  // namespace swarmfit::SWARMFIT_BACKEND
