#include "kernels/engine.hpp"

#include <fmt/core.h>

namespace swarmfit {

std::string memory_obstacle(double needed, double available, const std::string& where) {
  return fmt::format(
      "one run needs {:.3g} GB of memory and {} offers {:.3g} GB; use fewer agents or hidden units",
      needed / 1e9, where, available / 1e9);
}

std::size_t state_head_bytes(const Search& search) {
  const std::size_t values = static_cast<std::size_t>(search.stride) + search.population;
  return round_up(sizeof(Progress) + values * sizeof(float), kStateAlignment);
}

RunResult read_result(const Search& search, const RunMemory& memory) {
  const Progress& progress = progress_of(memory.state);
  const float* best = best_of<float>(memory.state);
  return {.id = memory.id,
          .evaluations = progress.evaluations,
          .best = progress.best,
          .point = {best, best + search.dim},
          .curve = {memory.curve, memory.curve + progress.curve_size},
 .details = {.counts = {.losses = progress.evaluations}, .reached = progress.reached}};
}

Snapshot read_snapshot(const Search& search, const RunMemory& memory) {
  const Progress& progress = progress_of(memory.state);
  const float* losses = losses_of<float>(search, memory.state);
  Snapshot snapshot{progress.evaluations, {}, {losses, losses + progress.scored}};
  const auto* row = static_cast<const float*>(memory.proposals);
  for (int i = 0; i < progress.scored; ++i, row += search.stride) {
    snapshot.proposals.emplace_back(row, row + search.dim);
  }
  return snapshot;
}

}  // namespace swarmfit
