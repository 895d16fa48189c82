#include "kernels/cuda/staged_batch.hpp"

namespace swarmfit {

void StagedBatch::advance(int steps) {
  if (!iteration_) {
    // The start also sets cuBLAS up, which cannot happen while recording.
    enqueue(program_.opening);
    iteration_ = stream_.record([this] { enqueue(program_.iteration); });
    --steps;
  }
  for (; steps > 0; --steps) iteration_();
}

/// A replayed iteration costs the same after the last run has finished.
int StagedBatch::burst(std::int64_t left) const {
  return static_cast<int>(
      std::min<std::int64_t>(GpuBatch::burst(left), ceil_div<std::int64_t>(left, job_.search.population)));
}

void StagedBatch::enqueue(const std::vector<GpuStage>& stages) {
  for (const GpuStage& stage : stages) {
    if (!is_needed(stage.info.need, batch_.search)) continue;
    if (stage.kernel != nullptr) {
      launch_stage(stage);
    } else {
      // Only one agent or all of them lie evenly spaced across the runs.
      score(stage.info.most_rows == 1 ? 1 : batch_.search.population, stage.info.kind == StageKind::grade);
    }
  }
}

}  // namespace swarmfit
