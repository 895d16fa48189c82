#pragma once

#include "kernels/core/lanes.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// One value for each coordinate.
struct Row {
  Real* data;

  SWARMFIT_FN Pack operator[](const Cell& cell) const { return load(data + cell.column); }
  SWARMFIT_FN void set(const Cell& cell, Pack value) const { store(data + cell.column, value); }
};

struct Matrix {
  Real* data;
  int stride;

  SWARMFIT_FN Row operator[](int row) const { return {data + offset(row, stride)}; }
  SWARMFIT_FN Pack operator[](const Cell& cell) const { return (*this)[cell.row][cell]; }
  SWARMFIT_FN void set(const Cell& cell, Pack value) const { (*this)[cell.row].set(cell, value); }

  /// Each coordinate from a row of its own, chosen among the first `rows` by a uniform.
  [[nodiscard]] SWARMFIT_FN Pack from_random_rows(const Cell& cell, Pack uniform, int rows) const {
    const Real count = static_cast<Real>(rows);
    return gather(data + cell.column, min(uniform * count, count - 1), stride);
  }
};

SWARMFIT_FN Mask is_column(const Cell& cell, int column) { return count_from(cell.column - column) == 0; }

/// What a rows stage learns of the values along one row. Parts that go unused are never computed.
struct RowSummary {
  Real sum;
  Real least;
  Real most;
};

/// A RowSummary for each lane.
struct LaneSummary {
  Pack sum = 0;
  Pack least = kInfinity;
  Pack most = -kInfinity;

  SWARMFIT_FN void add(const Cell& cell, int dim, Pack value) {
    const Mask real = count_from(cell.column - dim) < 0;
    sum = sum + select(real, value, 0);
    least = min(least, select(real, value, kInfinity));
    most = max(most, select(real, value, -kInfinity));
  }
};

/// Cell draws are numbered row by row, with each row padded to whole Philox blocks of four words.
SWARMFIT_FN int draw_position(int dim, int row, int column) { return row * ((dim + 3) / 4 * 4) + column; }

/// The position past the last pack of that many rows.
SWARMFIT_FN int draws_end(int dim, int rows) {
  return draw_position(dim, rows - 1, (dim + kLanes - 1) / kLanes * kLanes);
}

}  // namespace swarmfit::SWARMFIT_BACKEND
