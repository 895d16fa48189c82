#pragma once

#include "kernels/cuda/fused_kernel.hpp"
#include "kernels/descent/ops.hpp"

// First-order descents on a GPU, whose stages are those of the CPU.
namespace swarmfit::SWARMFIT_BACKEND {

SWARMFIT_FN Slot slot_of(const DescentArguments& batch, std::ptrdiff_t slot) {
  const DescentPlan& plan = batch.plan;
  return {batch.tables[slot / batch.slots_per_run], batch.courses + slot,
          batch.workspaces + slot * plan.workspace_floats, batch.points + slot * plan.search.dim,
          batch.curves + slot * plan.search.curve_points};
}

/// Up to `ticks` ticks of one descent for each block.
struct DescentKernel {
  static constexpr int kMostThreads = kDescentMostThreads;
  static constexpr int kBlocksAtOnce = 1;

  /// Shared memory starts with this, the layers and the stages. The workspace follows if it fits.
  struct Resident {
    Course course;
    DescentPlan plan;
    Slot slot;
  };
  static_assert(sizeof(Resident) <= kDescentResidentBytes);

  SWARMFIT_FN static void move_slot(const DescentArguments& batch, bool inward) {
    const Slot home = slot_of(batch, block::x());
    const auto move = [&](void* shared, void* global, std::ptrdiff_t bytes) {
      copy_in_block(inward ? shared : global, inward ? global : shared, bytes);
    };
    move(block::shared(), home.course, sizeof(Course));
    if (batch.workspace_at > 0)
      move(block::shared() + batch.workspace_at, home.workspace,
           offset(sizeof(Real), batch.plan.workspace_floats));
  }

  SWARMFIT_FN static void settle_in(const DescentArguments& batch, Resident& resident) {
    auto* layers = reinterpret_cast<LayerSheets*>(block::shared() + kDescentResidentBytes);
    auto* ops = reinterpret_cast<Op*>(layers + batch.plan.network.depth);
    for_items(block_share(), batch.plan.network.depth, [&](int k) { layers[k] = batch.plan.layers[k]; });
    for_items(block_share(), batch.plan.op_count, [&](int k) { ops[k] = batch.plan.ops[k]; });
    if (block::rank() != 0) return;
    resident.plan = batch.plan;
    resident.plan.layers = layers;
    resident.plan.ops = ops;
    resident.slot = slot_of(batch, block::x());
    resident.slot.course = &resident.course;
    if (batch.workspace_at > 0)
      resident.slot.workspace = reinterpret_cast<Real*>(block::shared() + batch.workspace_at);
  }

  SWARMFIT_FN static void run(const DescentArguments& batch) {
    Resident& resident = *reinterpret_cast<Resident*>(block::shared());
    move_slot(batch, true);
    settle_in(batch, resident);
    block::barrier();
    for (int tick = 0; tick < batch.ticks; ++tick) {
      if (block::rank() < block::kWarp) do_op<OpKind::plan>(resident.plan, resident.slot, {}, 0);
      block::barrier();
      const std::uint32_t duties = resident.course.duties;
      const bool last = resident.course.ledger.stop != Stop::none;
      // Scoring takes a whole chunk at once, and so counts as several steps.
      const int step_rows = static_cast<int>(batch.plan.descent.batch);
      if (step_rows > 0) tick += resident.course.count / step_rows / 2;
      for (int k = 1; k < batch.plan.op_count; ++k) {
        const Op op = resident.plan.ops[k];
        if ((op.duty & duties) == 0) continue;
        apply_op(resident.plan, resident.slot, op, block_share());
        block::barrier();
      }
      if (last) break;
      if (duties == 0) block::barrier();
    }
    move_slot(batch, false);
  }
};

/// One stage for all descents; a descent is a row of the grid. The plan takes one warp.
struct DescentStageKernel {
  static constexpr int kMostThreads = kStageMostThreads;
  static constexpr int kBlocksAtOnce = 1;

  SWARMFIT_FN static void run(const DescentArguments& batch) {
    if (batch.op.kind != OpKind::plan && (batch.op.duty & batch.courses[block::y()].duties) == 0) return;
    Slot& slot = *reinterpret_cast<Slot*>(block::shared());
    if (block::rank() == 0) slot = slot_of(batch, block::y());
    block::barrier();
    apply_op(batch.plan, slot, batch.op, grid_share());
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
