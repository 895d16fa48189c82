#pragma once

#include "kernels/cuda/batch.hpp"

namespace swarmfit {

/// The `gemm` engine: a launch for each stage, and an iteration replayed as one recording.
class StagedBatch : public GpuBatch {
 public:
  void advance(int steps) override;
  [[nodiscard]] int burst(std::int64_t left) const override;

 protected:
  using GpuBatch::GpuBatch;

 private:
  Replay iteration_;
};

}  // namespace swarmfit
