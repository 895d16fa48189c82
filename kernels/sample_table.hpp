#pragma once

#include "kernels/aligned.hpp"

namespace swarmfit {

/// A table cut into tiles of `tile_rows` rows, each stored column by column and padded with zeros.
/// The CPU uses a few vectors. A GPU uses one tile for all rows, which is column-major order.
class SampleTable {
 public:
  SampleTable(int rows, int columns, int tile_rows)
      : rows_(rows),
        columns_(columns),
        tile_rows_(tile_rows),
        values_(static_cast<std::size_t>(round_up(rows, tile_rows)) * columns) {}

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] const AlignedVector<float>& values() const { return values_; }

  /// Column c of the row is at `row_start(row)[c * tile_rows]`.
  [[nodiscard]] float* row_start(int row) { return values_.data() + index(row); }
  [[nodiscard]] const float* row_start(int row) const { return values_.data() + index(row); }

 private:
  [[nodiscard]] std::size_t index(int row) const {
    return static_cast<std::size_t>(row - row % tile_rows_) * columns_ + row % tile_rows_;
  }

  int rows_;
  int columns_;
  int tile_rows_;
  AlignedVector<float> values_;
};

struct TrainingSet {
  SampleTable inputs;
  SampleTable targets;  ///< For a weighted loss, the last column is the rows' weights.
};

}  // namespace swarmfit
