#include "kernels/cuda/descent_plan.hpp"

#include "kernels/cuda/block.hpp"
#include "kernels/cuda/plan.hpp"
#include "kernels/descent/table.hpp"

namespace swarmfit {
namespace {

constexpr int kBlockChunkRows = 1024;
constexpr int kGridChunkRows = 16384;
/// A step with more multiply-adds than this is faster when its stages have the whole card.
constexpr double kMostBlockWork = 6e6;

int step_rows(const DescentPlan& plan) {
  return plan.descent.batch > 0 ? std::min(static_cast<int>(plan.descent.batch), plan.chunk_rows)
                                : plan.chunk_rows;
}

double work_of_tick(const DescentLayout& layout) {
  double work = 0;
  for (const Op& op : layout.ops()) {
    if ((op.duty & (kKeep | kLoad | kWeigh)) == 0) work += layout.work(op, step_rows(layout.plan()));
  }
  return work;
}

/// A hybrid's engine is that of its search, so its descents go by their size.
bool wants_one_block(const Job& job) {
  return (job.kind == JobKind::hybrid ? preferred_descent_engine(job) : job.engine) == EngineKind::fused;
}

}  // namespace

EngineKind preferred_descent_engine(const Job& job) {
  return work_of_tick(DescentLayout(job, kGpuLanes, kBlockChunkRows)) <= kMostBlockWork ? EngineKind::fused
                                                                                        : EngineKind::gemm;
}

DescentLaunch::DescentLaunch(const Job& job, const DeviceProperties& card)
    : in_one_block(wants_one_block(job)),
      layout(job, kGpuLanes, in_one_block ? kBlockChunkRows : kGridChunkRows),
      tick_work(work_of_tick(layout)) {
  constexpr double kWorkForAThread = 512;
  threads =
      round_up(static_cast<int>(std::clamp<double>(tick_work / kWorkForAThread, 1, kDescentMostThreads)),
               block::kWarp);
  shared_bytes = round_up(
      kDescentResidentBytes + sizeof(LayerSheets) * layout.layers().size() + sizeof(Op) * layout.ops().size(),
      kStateAlignment);
  if (shared_bytes > card.shared_per_block) in_one_block = false;
  if (shared_bytes + layout.workspace_bytes() > card.shared_per_block) return;
  workspace_at = static_cast<int>(shared_bytes);
  shared_bytes += layout.workspace_bytes();
}

double DescentLaunch::bytes(const Job& job, int runs) const {
  const std::size_t slot = layout.workspace_bytes() + sizeof(Course) + sizeof(float) * job.search.dim +
                           sizeof(CurvePoint) * job.search.curve_points;
  const std::size_t common = sizeof(LayerSheets) * layout.layers().size() + sizeof(Op) * layout.ops().size();
  return static_cast<double>(common + (slot * job.slots_per_run() + sizeof(TableView)) * runs) +
         DescentTable::bytes_for(*job.problem) * (job.problem->shared_rows ? 1 : runs);
}

LaunchShape DescentLaunch::stage_shape(const Op& op, int slots, const DeviceProperties& card) const {
  constexpr double kWorkForAThread = 256;
  constexpr double kThreadsPerMultiprocessor = 1024;
  const auto threads_for = [&](int rows) { return std::max(1.0, layout.work(op, rows) / kWorkForAThread); };
  // Scoring takes more rows than a step. Its threads idle during steps, so there are only enough to fill the
  // card.
  const int scored_rows = (op.duty & (kForward | kScore)) != 0 ? layout.plan().chunk_rows : 1;
  const double threads_wanted =
      std::max(threads_for(step_rows(layout.plan())),
               std::min(threads_for(scored_rows), kThreadsPerMultiprocessor * card.multiprocessors / slots));
  LaunchShape shape = spread(static_cast<std::int64_t>(threads_wanted), slots, card);
  shape.shared_bytes = sizeof(Slot);
  return shape;
}

double DescentLaunch::tick_seconds(int slots, const DeviceProperties& card) const {
  // In multiply-adds a second on one multiprocessor.
  constexpr double kRate = 2e10;
  const double stages = static_cast<double>(layout.ops().size());
  return in_one_block ? (5e-7 * stages + tick_work / kRate) * ceil_div(slots, card.multiprocessors)
                      : 3e-6 * stages + tick_work / kRate * slots / card.multiprocessors;
}

int DescentLaunch::ticks_per_burst(int slots, const DeviceProperties& card) const {
  constexpr double kBurstSeconds = 0.04;
  return static_cast<int>(std::max(1.0, kBurstSeconds / tick_seconds(slots, card)));
}

}  // namespace swarmfit
