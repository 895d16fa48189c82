#pragma once

#include "kernels/cuda/stage_kernels.hpp"

// The fused engine: a block owns a run, and a stage is a loop and a barrier. Stages are called, not inlined,
// so that none holds registers during another and algorithms do not multiply the objective's code.
namespace swarmfit::SWARMFIT_BACKEND {

/// The run's memory while the block works on it.
SWARMFIT_FN RunMemory working_memory(const FusedArguments& fused) {
  RunMemory memory = memory_of<Real>(fused.batch, block::x());
  memory.proposals = block::shared();
  if (fused.state_at > 0) memory.state = block::shared() + fused.state_at;
  return memory;
}

template <class Stage>
SWARMFIT_CALLED void sweep_in_block(const FusedArguments& fused) {
  const auto owner = Stage::view(fused.batch.search, working_memory(fused));
  if (is_idle<Stage>(owner)) return;
  if constexpr (Stage::kKind == StageKind::rows) {
    for (int row = block::rank() / block::kWarp; row < owner.population();
         row += block::size() / block::kWarp) {
      const RowSummary summary = sweep_row<Stage>(owner, row, {block::lane(), block::kWarp});
      block::warp_barrier();
      if (block::lane() == 0) Stage::summarise(owner, row, summary);
    }
  } else {
    sweep<Stage>(owner, block_share());
  }
}

template <class Objective, class Stage>
SWARMFIT_FN void do_in_block(const FusedArguments& fused) {
  if (!is_needed(Stage::kNeed, fused.batch.search)) return;
  if constexpr (!HasBody<Stage>) {
    Objective::template apply<Stage::kKind>(fused);
  } else if (Stage::kKind != StageKind::run || block::rank() < block::kWarp) {
    sweep_in_block<Stage>(fused);
  }
  block::barrier();
}

template <class Objective, class... Stage>
SWARMFIT_FN void do_in_block(List<Stage...> /*stages*/, const FusedArguments& fused) {
  (do_in_block<Objective, Stage>(fused), ...);
}

SWARMFIT_FN void copy_in_block(void* to, const void* from, std::ptrdiff_t bytes) {
  constexpr int kPiece = sizeof(Pack);
  for (int at = block::rank() * kPiece; at < bytes; at += block::size() * kPiece) {
    // memcpy, since the state holds many types.
    __builtin_memcpy(__builtin_assume_aligned(static_cast<std::byte*>(to) + at, kPiece),
                     __builtin_assume_aligned(static_cast<const std::byte*>(from) + at, kPiece), kPiece);
  }
}

/// Copies the run into shared memory, or back out.
SWARMFIT_CALLED void move_run(const FusedArguments& fused, bool inward) {
  const RunMemory home = memory_of<Real>(fused.batch, block::x());
  const RunMemory working = working_memory(fused);
  const RunMemory to = inward ? working : home;
  const RunMemory from = inward ? home : working;
  copy_in_block(to.proposals, from.proposals, fused.buffer_at[0]);
  if (fused.state_at > 0) copy_in_block(to.state, from.state, fused.batch.state_bytes);
}

/// Up to `steps` steps of one run for each block. The start counts as a step.
template <class Algorithm, class Objective>
struct FusedKernel {
  static constexpr int kMostThreads = kFusedMostThreads;
  static constexpr int kBlocksAtOnce = Objective::kBlocksAtOnce;

  SWARMFIT_FN static void run(const FusedArguments& fused) {
    move_run(fused, true);
    block::barrier();
    if (fused.steps == 0) do_in_block<Objective, ObjectiveStage<StageKind::score, 0, Need::always>>(fused);
    for (int step = 0; step < fused.steps; ++step) {
      // Only the stage after a score stage changes these counters, so all threads see the same.
      const Progress& progress = progress_of(working_memory(fused).state);
      if (is_finished(fused.batch.search, progress)) break;
      if (progress.batches == 0) {
        do_in_block<Objective>(Opening<Algorithm>{}, fused);
      } else {
        do_in_block<Objective>(typename Algorithm::Iteration{}, fused);
      }
    }
    move_run(fused, false);
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
