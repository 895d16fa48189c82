#pragma once

#include "kernels/cuda/stage_kernels.hpp"
#include "kernels/objectives/losses.hpp"

// What the gemm engine does between its matrix products. A run is a row of the grid.
namespace swarmfit::SWARMFIT_BACKEND {

struct TileKernel {
  static constexpr int kMostThreads = kStageMostThreads;
  static constexpr int kBlocksAtOnce = 1;

  SWARMFIT_FN static const Real* point(const TileArguments& tile, int agent) {
    return tile.points + offset(block::y(), tile.run_stride) +
           offset(tile.first_agent + agent, tile.batch.search.stride);
  }

  /// The layer's units for one agent, on the tile's rows.
  SWARMFIT_FN static Outputs values(const TileArguments& tile, int agent) {
    const std::ptrdiff_t size = offset(tile.layer.units, tile.rows);
    return {tile.values + offset(block::y() * tile.agents + agent, size), tile.rows, kLanes};
  }

  SWARMFIT_FN static Real* chunk_sums(const TileArguments& tile, int slot, int chunk) {
    return tile.chunk_sums +
           ((offset(block::y(), tile.batch.search.population) + slot) * tile.chunks + chunk) *
               tile.network.sums;
  }
};

/// Lays the first layers of the tile's agents end to end, so that they are one matrix.
struct PackWeights : TileKernel {
  SWARMFIT_FN static void run(const TileArguments& tile) {
    const int weights = tile.layer.inputs * tile.layer.units;
    Real* packed = tile.values + offset(block::y() * tile.agents, weights);
    const Share share = grid_share();
    for (int i = share.rank; i < tile.agents * weights; i += share.size) {
      packed[i] = point(tile, i / weights)[tile.layer.weights_at + i % weights];
    }
  }
};

struct ActivateLayer : TileKernel {
  SWARMFIT_FN static void run(const TileArguments& tile) {
    const int packs = tile.rows / kLanes;
    const Share share = grid_share();
    for (int i = share.rank; i < tile.agents * tile.layer.units * packs; i += share.size) {
      const int agent = i / packs / tile.layer.units;
      const int unit = i / packs % tile.layer.units;
      Real* value = values(tile, agent).at(unit, i % packs);
      store(value,
            activated(tile.network.hidden, load(value) + point(tile, agent)[tile.layer.biases_at + unit]));
    }
  }
};

/// A warp adds the last layer's biases and sums the loss, for one agent on one chunk of rows.
struct SumChunks : TileKernel {
  SWARMFIT_FN static void run(const TileArguments& tile) {
    constexpr int kChunkPacks = kLossChunkRows / kLanes;
    const int packs = tile.rows / kLanes;
    const int chunks = (packs + kChunkPacks - 1) / kChunkPacks;
    const int rows = tile.batch.runs[block::y()].rows - tile.first_row;
    const std::ptrdiff_t table = tile.tables.shared ? 0 : offset(block::y(), tile.tables.column_stride);
    const Inputs targets{tile.tables.targets + table * tile.network.target_columns + tile.first_row,
                         tile.tables.column_stride, kLanes};
    const Share share = grid_share();
    for (int i = share.rank / block::kWarp; i < tile.agents * chunks; i += share.size / block::kWarp) {
      const int agent = i / chunks;
      const int chunk = i % chunks;
      const Real* biases = point(tile, agent) + tile.layer.biases_at;
      Pack total = 0;
      const int end = min(packs, (chunk + 1) * kChunkPacks);
      for (int pack = chunk * kChunkPacks + block::lane(); pack < end; pack += block::kWarp) {
        const Outputs logits = values(tile, agent).from(0, pack);
        for (int k = 0; k < tile.layer.units; ++k)
          store(logits.at(k), activated(tile.network.last, logits[k] + biases[k]));
        if (tile.network.loss == Loss::macro_f1) continue;
        total = total +
                sample_losses(tile.network, logits.read_only(), targets.from(0, pack), rows - pack * kLanes);
      }
      Real* sums = chunk_sums(tile, tile.first_agent + agent, tile.first_chunk + chunk);
      const auto add = [&](int k, Pack terms, bool first) {
        const Real sum = block::combine_lanes(fold_lanes(terms, Add{}), Add{});
        if (block::lane() == 0) sums[k] = first ? sum : sums[k] + sum;
      };
      if (tile.network.loss != Loss::macro_f1) {
        add(0, total, true);
        continue;
      }
      // Every lane takes part in the sums, so those past the end read another's logits.
      block::warp_barrier();
      for (int first = chunk * kChunkPacks; first < end; first += block::kWarp) {
        const int pack = min(first + block::lane(), end - 1);
        tally_classes(tile.network, values(tile, agent).from(0, pack).read_only(), targets.from(0, pack),
                      first + block::lane() < end ? rows - pack * kLanes : 0,
                      [&](int k, Pack terms) { add(k, terms, first == chunk * kChunkPacks); });
      }
    }
  }
};

/// The products have a fixed shape, but only the proposals that the budget admits get a loss.
struct FinishLosses : TileKernel {
  SWARMFIT_FN static void run(const TileArguments& tile) {
    std::byte* state = memory_of<Real>(tile.batch, block::y()).state;
    const RunInfo& info = tile.batch.runs[block::y()];
    const auto loss = [&](int slot, double share) {
      return loss_of_sums(tile.network, share, [&](int k) {
        double sum = 0;
        for (int chunk = 0; chunk < tile.chunks; ++chunk) sum += chunk_sums(tile, slot, chunk)[k];
        return sum;
      });
    };
    const Share share = grid_share();
    if (tile.grading) {
      if (share.rank == 0 && awaits_grade(progress_of(state)))
        note_grade(tile.batch.search, progress_of(state), loss(0, 1.0 / info.rows));
      return;
    }
    const int count = admitted(tile.batch.search, progress_of(state));
    for (int slot = share.rank; slot < count; slot += share.size)
      losses_of<Real>(tile.batch.search, state)[slot] = static_cast<Real>(loss(slot, info.loss_share));
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
