#include "kernels/cuda/staged_batch.hpp"

namespace swarmfit {

void StagedBatch::advance(int steps) {
  if (!iteration_) {
    // The first step also sets cuBLAS up, which cannot happen while recording.
    enqueue(loaded_ ? program_.iteration : program_.opening);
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

}  // namespace swarmfit
