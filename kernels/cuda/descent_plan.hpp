#pragma once

#include "kernels/cuda/device.hpp"
#include "kernels/descent/layout.hpp"
#include "kernels/engine.hpp"

namespace swarmfit {

/// How a job's descents are launched. As with searches, what affects rounding depends on the card's model and
/// the problem alone.
struct DescentLaunch {
  DescentLaunch(const Job& job, const DeviceProperties& card);

  /// Device memory for that many runs.
  [[nodiscard]] double bytes(const Job& job, int runs) const;
  [[nodiscard]] LaunchShape stage_shape(const Op& op, int slots, const DeviceProperties& card) const;
  [[nodiscard]] double tick_seconds(int slots, const DeviceProperties& card) const;
  /// A few hundredths of a second's worth.
  [[nodiscard]] int ticks_per_burst(int slots, const DeviceProperties& card) const;

  bool in_one_block;  ///< Or with a launch for each stage.
  DescentLayout layout;
  double tick_work = 0;
  int threads = 0;
  int workspace_at = 0;
  std::size_t shared_bytes = 0;
};

/// The engine on which the job's descents should be faster.
EngineKind preferred_descent_engine(const Job& job);

}  // namespace swarmfit
