#include "kernels/cpu/cpu_slot.hpp"

#include "kernels/cpu/share_work.hpp"

namespace swarmfit {

DescentLayout cpu_descent_layout(const Job& job) {
  // Sums are taken chunk by chunk, so this must not depend on the threads or the processor.
  constexpr int kChunkRows = 240;
  return {job, kCpuRowPadding, kChunkRows};
}

CpuSlot::CpuSlot(const InstructionSet& code, const DescentLayout& layout, const TableView& table, Crew& crew)
    : code_(code),
      layout_(layout),
      crew_(crew),
      plan_(layout.plan()),
      workspace_(plan_.workspace_floats),
      point_(plan_.search.dim),
      curve_(plan_.search.curve_points),
      slot_{table, &course_, workspace_.data(), point_.data(), curve_.data()} {}

void CpuSlot::tick() {
  code_.apply_op(plan_, slot_, layout_.ops().front(), {0, 1});
  do_duties();
}

void CpuSlot::persist(Archive& archive) {
  archive.values(course_);
  archive.block(workspace_.data(), workspace_.size());
  archive.block(point_.data(), point_.size());
  archive.block(curve_.data(), course_.ledger.curve_size);
}

void CpuSlot::do_duties() {
  const bool helped = crew_.has_idle_thread();
  for (const Op& op : layout_.ops()) {
    if ((op.duty & course_.duties) == 0) continue;
    share_evenly(crew_, helped ? layout_.work(op, course_.count) : 0,
                 [&](Share share) { code_.apply_op(plan_, slot_, op, share); });
  }
}

}  // namespace swarmfit
