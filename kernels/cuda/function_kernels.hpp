#pragma once

#include "kernels/cuda/fused_kernel.hpp"
#include "kernels/functions/evaluate.hpp"

// Benchmark functions on a GPU, where a warp scores one agent at a time.
namespace swarmfit::SWARMFIT_BACKEND {

/// `scratch` has `function.most_rows` values for each warp of the block.
SWARMFIT_FN void score_points(const FunctionView& function, const Search& search, const RunMemory& memory,
                              Share share, std::byte* scratch) {
  const int count = admitted(search, progress_of(memory.state));
  Real* rotated = reinterpret_cast<Real*>(scratch) + offset(block::rank() / block::kWarp, function.most_rows);
  for (int agent = share.rank / block::kWarp; agent < count; agent += share.size / block::kWarp) {
    const Real value = function_value(
        function, static_cast<const Real*>(memory.proposals) + offset(agent, search.stride), rotated);
    if (block::lane() == 0) losses_of<Real>(search, memory.state)[agent] = value;
  }
}

SWARMFIT_CALLED void score_function_in_block(const FusedArguments& fused) {
  score_points(fused.function, fused.batch.search, working_memory(fused), block_share(),
               block::shared() + fused.buffer_at[0]);
}

struct FusedFunction {
  /// Float64 takes twice the registers.
  static constexpr int kBlocksAtOnce = 1;

  template <StageKind Kind>
  SWARMFIT_FN static void apply(const FusedArguments& fused) {
    if constexpr (Kind == StageKind::score) score_function_in_block(fused);
  }
};

/// A run is a row of the grid.
struct ScoreFunction {
  static constexpr int kMostThreads = kStageMostThreads;
  static constexpr int kBlocksAtOnce = 1;

  SWARMFIT_FN static void run(const FunctionArguments& arguments) {
    score_points(arguments.function, arguments.batch.search, memory_of<Real>(arguments.batch, block::y()),
                 grid_share(), block::shared());
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
