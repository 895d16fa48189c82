#pragma once

#include <optional>

#include "kernels/cuda/device.hpp"
#include "kernels/engine.hpp"

// Launch planning: pure functions of a job and a card. Whatever affects rounding depends on the card's model
// and the problem alone, never on the number of runs or on free memory.
namespace swarmfit {

/// What the runs of a job take on a GPU, whichever engine does them.
struct GpuLayout {
  Search search;  ///< With the GPU's stride.
  std::size_t state_bytes;
  std::size_t proposal_bytes;  ///< Of one run.
  int padded_rows;             ///< 0 for a function.

  explicit GpuLayout(const Job& job);

  /// Device memory for `runs` runs, with room in the matrices for `slots`.
  [[nodiscard]] double bytes(const Job& job, int runs, int slots) const;
};

/// The longest that an iteration or a step may keep one block busy.
inline constexpr double kLongestInOneBlock = 0.1;

struct FusedPlan {
  int threads;
  int agent_lanes;
  int buffer_at[3];
  int state_at;
  std::size_t shared_bytes;
  int most_runs;  ///< In one launch.
};

/// Nothing if the proposals do not fit a block, or an iteration would keep one busy for too long.
std::optional<FusedPlan> plan_fused(const Job& job, const DeviceProperties& card);

struct GemmPlan {
  int group;  ///< Runs in every product; a short group is padded. If above 1, a tile has all agents.
  int tile_agents;
  int tile_rows;
  int tile_chunks;
  int chunks;
  std::size_t buffer_values[2];
  std::size_t packed_values;
  std::size_t sum_values;

  [[nodiscard]] std::size_t scratch_bytes() const;
};

GemmPlan plan_gemm(const Job& job, const DeviceProperties& card);

/// The runs of a function that share the launches of the `gemm` engine.
int most_staged_runs(const Job& job, const DeviceProperties& card);

/// A grid-stride launch over `items` for each run.
LaunchShape spread(std::int64_t items, int runs, const DeviceProperties& card);

LaunchShape stage_shape(const StageInfo& stage, const Search& search, int runs, const DeviceProperties& card);

/// How many iterations to queue before the host looks again: a few hundredths of a second's worth, so that
/// a card that drives a display stays responsive.
int steps_per_burst(const Job& job, int runs, const DeviceProperties& card);

/// The engine that should be faster.
EngineKind preferred_gpu_engine(const Job& job, const DeviceProperties& card);

}  // namespace swarmfit
