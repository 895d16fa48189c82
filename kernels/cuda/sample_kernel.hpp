#pragma once

#include "kernels/cuda/stage_kernels.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// A warp copies a row, and a run is a row of the grid.
struct DrawSample {
  static constexpr int kMostThreads = kStageMostThreads;
  static constexpr int kBlocksAtOnce = 1;

  SWARMFIT_FN static void run(const SampleArguments& sample) {
    const SampleLayout& layout = sample.layout;
    const TableView& table = sample.sources[block::y()];
    const Share share = grid_share();
    for (int i = share.rank / block::kWarp; i < layout.rows; i += share.size / block::kWarp) {
      const float* row = table.values + offset(sampled_row(sample.batch.search.seed, table, sample.turn, i),
                                               layout.table_stride);
      const auto copy = [&](float* tables, int columns, const float* from) {
        for (int k = block::lane(); k < columns; k += block::kWarp)
          tables[(offset(block::y(), columns) + k) * sample.column_stride + i] = from[k];
      };
      copy(sample.inputs, layout.inputs, row);
      copy(sample.targets, layout.targets, row + layout.targets_at);
    }
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
