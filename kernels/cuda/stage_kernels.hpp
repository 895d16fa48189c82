#pragma once

#include "kernels/core/product.hpp"
#include "kernels/core/stages.hpp"
#include "kernels/cuda/arguments.hpp"

// What a stage becomes on a GPU.
namespace swarmfit::SWARMFIT_BACKEND {

static_assert(kLanes == kGpuLanes && sizeof(RowSummary) == kRowSummaryValues * sizeof(Real));

SWARMFIT_FN Share block_share() { return {block::rank(), block::size()}; }

SWARMFIT_FN Share grid_share() {
  return {block::x() * block::size() + block::rank(), block::count_x() * block::size()};
}

SWARMFIT_FN Cell cell_at(const Swarm& swarm, int row, int column) {
  return {row, column, draw_position(swarm.search.dim, row, column), swarm.stream(Scope::cell, 0)};
}

/// A columns or cells stage, or a run stage for one warp.
template <class Stage>
SWARMFIT_FN void sweep(const typename Stage::Owner& owner, Share share) {
  if constexpr (Stage::kKind == StageKind::run) {
    Stage::body(owner, Team{});
  } else if constexpr (Stage::kKind == StageKind::columns) {
    for (int column = share.rank; column < owner.search.dim; column += share.size) Stage::body(owner, column);
  } else {
    const int packs = owner.search.stride / kLanes;
    const int count = Stage::extent(owner) * packs;
    SWARMFIT_ROLLED
    for (int i = share.rank; i < count; i += share.size)
      Stage::body(owner, cell_at(owner, i / packs, i % packs * kLanes));
  }
}

SWARMFIT_FN RowSummary merged(RowSummary a, RowSummary b) {
  return {a.sum + b.sum, min(a.least, b.least), max(a.most, b.most)};
}

/// This warp's part of one row of a rows stage.
template <class Stage>
SWARMFIT_FN RowSummary sweep_row(const typename Stage::Owner& owner, int row, Share share) {
  LaneSummary lanes;
  for (int column = share.rank * kLanes; column < owner.search.dim; column += share.size * kLanes) {
    const Cell cell = cell_at(owner, row, column);
    lanes.add(cell, owner.search.dim, Stage::body(owner, cell));
  }
  const RowSummary own{fold_lanes(lanes.sum, Add{}), fold_lanes(lanes.least, Least{}),
                       fold_lanes(lanes.most, Most{})};
  return block::combine_lanes(own, [](RowSummary a, RowSummary b) { return merged(a, b); });
}

/// Runs that have spent their budget wait for their batch-mates.
template <class Stage>
SWARMFIT_FN bool is_idle(const Swarm& swarm) {
  return !Stage::kOfDriver && is_finished(swarm.search, *swarm.progress);
}

/// One stage for all runs; a run is a row of the grid. In a rows stage a block takes one agent.
template <class Stage>
struct StageKernel {
  static constexpr int kMostThreads = kStageMostThreads;
  static constexpr int kBlocksAtOnce = 1;

  SWARMFIT_FN static void run(const BatchArguments& batch) {
    const auto owner = Stage::view(batch.search, memory_of<Real>(batch, block::y()));
    if (is_idle<Stage>(owner)) return;
    if constexpr (Stage::kKind == StageKind::rows) {
      auto* parts = reinterpret_cast<RowSummary*>(block::shared());
      RowSummary summary = sweep_row<Stage>(owner, block::x(), block_share());
      if (block::lane() == 0) parts[block::rank() / block::kWarp] = summary;
      block::barrier();
      if (block::rank() != 0) return;
      for (int warp = 1; warp < block::size() / block::kWarp; ++warp) summary = merged(summary, parts[warp]);
      Stage::summarise(owner, block::x(), summary);
    } else {
      sweep<Stage>(owner, grid_share());
    }
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
