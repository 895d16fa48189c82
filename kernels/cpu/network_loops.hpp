#pragma once

#include "kernels/cpu/instruction_set.hpp"
#include "kernels/objectives/losses.hpp"

// Running a network over a block of rows on the CPU.
namespace swarmfit::SWARMFIT_BACKEND {

// The largest tiles that leave room in 32 or 16 registers for the operands.
inline constexpr int kTileUnits = 4;
inline constexpr int kTilePacks = kLanes == 16 ? 5 : 3;
inline constexpr int kTileRows = kTilePacks * kLanes;

/// The tile of a SampleTable that starts at `row`.
template <class T>
SWARMFIT_FN Samples<T> tile_at(T* table, int columns = 0, int row = 0) {
  return {table + offset(row, columns), kTileRows, kLanes};
}

template <int Packs>
SWARMFIT_CALLED const Real* forward_tile(const NetworkView& network, const RowBlock& block, const Real* point,
                                         int row) {
  return forward<kTileUnits, Packs>(network, point, tile_at(block.inputs, network.inputs, row),
                                    tile_at(block.buffers[0]), tile_at(block.buffers[1]))
      .data;
}

/// Calls `use.operator()<Packs>(row, logits)` for each tile of the block from `row` on, in order.
template <int Packs = kTilePacks, class Use>
SWARMFIT_FN void for_each_tile(const NetworkView& network, const RowBlock& block, const Real* point, int row,
                               Use use) {
  for (; row + (Packs - 1) * kLanes < block.rows; row += kTileRows) {
    use.template operator()<Packs>(row, tile_at(forward_tile<Packs>(network, block, point, row)));
  }
  if constexpr (Packs > 1) {
    if (row < block.rows) for_each_tile<Packs - 1>(network, block, point, row, use);
  }
}

/// These sums are counts, so their order does not matter.
SWARMFIT_CALLED void tally_block(const NetworkView& network, const RowBlock& block, const Real* targets,
                                 const Real* point, Real* sums) {
  const Outputs tallies = tile_at(block.tallies);
  for (int k = 0; k < network.sums; ++k) store(tallies.at(k), Pack(0));
  for_each_tile(network, block, point, 0, [&]<int Packs>(int row, Inputs logits) {
    for (int p = 0; p < Packs; ++p) {
      tally_classes(network, logits.from(0, p), tile_at(targets, network.target_columns, row).from(0, p),
                    block.rows - row - p * kLanes,
                    [&](int k, Pack terms) { store(tallies.at(k), tallies[k] + terms); });
    }
  });
  for (int k = 0; k < network.sums; ++k) {
    sums[k] = 0;
    for (int lane = 0; lane < kLanes; ++lane) sums[k] += tallies.at(k)[lane];
  }
}

inline void score_block(const NetworkView& network, const RowBlock& block, const Real* targets,
                        const Real* points, int stride, int count, Real* sums) {
  constexpr int kSums = kSumLanes / kLanes;
  for (int agent = 0; agent < count; ++agent) {
    if (network.loss == Loss::macro_f1) {
      tally_block(network, block, targets, points + offset(agent, stride),
                  sums + offset(agent, network.sums));
      continue;
    }
    Pack totals[kSums];
    for (Pack& total : totals) total = 0;
    for_each_tile(network, block, points + offset(agent, stride), 0, [&]<int Packs>(int row, Inputs logits) {
      Pack losses[Packs];
      sample_losses(network, logits, tile_at(targets, network.target_columns, row), block.rows - row, losses);
      SWARMFIT_UNROLL
      for (int p = 0; p < Packs; ++p)
        totals[(row / kLanes + p) % kSums] = totals[(row / kLanes + p) % kSums] + losses[p];
    });
    sums[agent] = fold_lanes(totals, Add{});
  }
}

inline void predict_block(const NetworkView& network, const RowBlock& block, const Real* point, Real* logits,
                          Real* outputs) {
  for_each_tile(network, block, point, 0, [&]<int Packs>(int row, Inputs found) {
    for (int p = 0; p < Packs; ++p) {
      for_each_output(network, found.from(0, p), [&](int k, Pack output) {
        store(tile_at(logits, network.outputs, row).at(k, p), load(found.at(k, p)));
        store(tile_at(outputs, network.outputs, row).at(k, p), output);
      });
    }
  });
}

}  // namespace swarmfit::SWARMFIT_BACKEND
