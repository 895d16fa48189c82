#include "kernels/engine.hpp"

#include <fmt/core.h>

namespace swarmfit {
namespace {

template <class Real>
Snapshot snapshot_of(const Search& search, const RunMemory& memory) {
  const Progress& progress = progress_of(memory.state);
  const Real* losses = losses_of<Real>(search, memory.state);
  Snapshot snapshot{progress.evaluations, {}, {losses, losses + progress.scored}};
  const auto* row = static_cast<const Real*>(memory.proposals);
  for (int i = 0; i < progress.scored; ++i, row += search.stride)
    snapshot.proposals.emplace_back(row, row + search.dim);
  return snapshot;
}

}  // namespace

std::string memory_obstacle(double needed, double available, const std::string& where) {
  return fmt::format(
      "one run needs {:.3g} GB of memory and {} offers {:.3g} GB; use fewer agents, hidden units or "
      "dimensions",
      needed / 1e9, where, available / 1e9);
}

AlignedVector<std::byte> Job::bounds(int stride) const {
  AlignedVector<std::byte> rows(std::size_t{kBoundRows} * stride * search.real_bytes);
  if (function != nullptr) {
    std::ranges::copy(function->lower, reinterpret_cast<double*>(rows.data()));
    std::ranges::copy(function->upper, reinterpret_cast<double*>(rows.data()) + stride);
  } else {
    std::fill_n(reinterpret_cast<float*>(rows.data()), search.dim, problem->lower);
    std::fill_n(reinterpret_cast<float*>(rows.data()) + stride, search.dim, problem->upper);
    std::ranges::copy(problem->start, reinterpret_cast<float*>(rows.data()) + std::ptrdiff_t{2} * stride);
  }
  return rows;
}

std::size_t state_head_bytes(const Search& search) {
  const std::size_t values = static_cast<std::size_t>(search.stride) + search.population;
  return round_up(sizeof(Progress) + values * search.real_bytes, kStateAlignment);
}

RunResult read_result(const Search& search, const RunMemory& memory) {
  const Progress& progress = progress_of(memory.state);
  RunResult result{.id = memory.id,
                   .evaluations = progress.evaluations,
                   .best = progress.best,
                   .curve = {memory.curve, memory.curve + progress.curve_size},
                   .details = {.counts = {.losses = progress.evaluations},
                               .reached = progress.reached,
                               .stop = progress.solved ? Stop::goal : Stop::budget}};
  if (search.real_bytes == sizeof(double)) {
    result.position.assign(best_of<double>(memory.state), best_of<double>(memory.state) + search.dim);
  } else {
    result.point.assign(best_of<float>(memory.state), best_of<float>(memory.state) + search.dim);
  }
  return result;
}

Snapshot read_snapshot(const Search& search, const RunMemory& memory) {
  return search.real_bytes == sizeof(double) ? snapshot_of<double>(search, memory)
                                             : snapshot_of<float>(search, memory);
}

}  // namespace swarmfit
