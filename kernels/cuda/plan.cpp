#include "kernels/cuda/plan.hpp"

#include <bit>

#include "kernels/cpu/instruction_set.hpp"
#include "kernels/cuda/block.hpp"
#include "kernels/cuda/descent_plan.hpp"

namespace swarmfit {
namespace {

using block::kWarp;

// Cautious rates, in multiply-adds a second on one multiprocessor.
constexpr double kFusedRate = 2.5e10;
constexpr double kGemmRate = 4e10;
constexpr double kBurstSeconds = 0.04;

int clamped(double value, int least, int most) {
  return static_cast<int>(std::clamp<double>(value, least, most));
}

/// Counts the moves and the bookkeeping too, which rule where the rows are few.
double iteration_work(const Job& job, const DeviceProperties& card) {
  constexpr double kPerCell = 200;
  constexpr double kPerAgent = 2e4;
  const double slowdown = job.function != nullptr ? card.float64_slowdown : 1;
  return slowdown * (job.batch_work() + kPerCell * job.search.population * job.search.dim) +
         kPerAgent * job.search.population;
}

/// A warp's part of one of the fused engine's buffers.
std::size_t warp_buffer_bytes(const Job& job, int buffer) {
  if (job.function != nullptr) return buffer == 0 ? sizeof(double) * job.function->view().most_rows : 0;
  if (buffer == 2) {
    const int sums = job.problem->network.scoring_view().sums;
    return sums > 1 ? sizeof(float) * kWarp * sums : 0;
  }
  return sizeof(float) * kWarp * kGpuLanes * job.problem->network.buffer_units(buffer);
}

}  // namespace

GpuLayout::GpuLayout(const Job& job)
    : search(job.search), padded_rows(job.function != nullptr ? 0 : round_up(job.search_rows(), kGpuLanes)) {
  search.stride = round_up(search.dim, kGpuLanes);
  state_bytes = swarmfit::state_bytes(job.algorithm, search);
  proposal_bytes = std::size_t{1} * search.real_bytes * search.population * search.stride;
}

double GpuLayout::bytes(const Job& job, int runs, int slots) const {
  const std::size_t each = state_head_bytes(search) + search.curve_points * sizeof(CurvePoint) +
                           sizeof(RunInfo) + search.picks * (sizeof(Pick) + sizeof(float) * search.dim);
  const double own = static_cast<double>(each * runs + (state_bytes + proposal_bytes) * slots) +
                     1.0 * kBoundRows * search.real_bytes * search.stride;
  if (job.function != nullptr) return own + static_cast<double>(job.function->bytes());
  const Network& network = job.problem->network;
  const double table = 1.0 * sizeof(float) * padded_rows * (network.inputs() + network.target_columns());
  return own + static_cast<double>(network.layers().size() * sizeof(Layer)) +
         table * (job.searches_shared_rows() ? 1 : slots);
}

std::optional<FusedPlan> plan_fused(const Job& job, const DeviceProperties& card) {
  constexpr int kMostWaves = 8;
  const GpuLayout layout(job);
  const std::size_t warp_bytes =
      warp_buffer_bytes(job, 0) + warp_buffer_bytes(job, 1) + warp_buffer_bytes(job, 2);
  const double seconds = iteration_work(job, card) / kFusedRate;
  if (layout.proposal_bytes + warp_bytes > card.shared_per_block || seconds > kLongestInOneBlock) return {};

  // The fewest threads that score a population in the fewest rounds.
  const auto fits = [&](int threads) {
    return layout.proposal_bytes + threads / kWarp * warp_bytes <= card.shared_per_block;
  };
  const int packs = std::max(1, layout.padded_rows / kGpuLanes);
  FusedPlan plan{};
  std::int64_t fewest_rounds = INT64_MAX;
  for (int threads = kWarp; threads <= kFusedMostThreads && fits(threads); threads += kWarp) {
    for (int lanes = job.function != nullptr ? kWarp : 1; lanes <= kWarp; lanes *= 2) {
      const std::int64_t rounds =
          std::int64_t{ceil_div(layout.search.population, threads / lanes)} * ceil_div(packs, lanes);
      if (rounds >= fewest_rounds) continue;
      fewest_rounds = rounds;
      plan.threads = threads;
      plan.agent_lanes = lanes;
    }
  }

  const int warps = plan.threads / kWarp;
  plan.buffer_at[0] = static_cast<int>(layout.proposal_bytes);
  for (int k = 0; k < 2; ++k)
    plan.buffer_at[k + 1] = plan.buffer_at[k] + static_cast<int>(warps * warp_buffer_bytes(job, k));
  plan.shared_bytes = layout.proposal_bytes + warps * warp_bytes;
  const std::size_t state_at = round_up(plan.shared_bytes, kStateAlignment);
  if (state_at + layout.state_bytes <= card.shared_per_block) {
    plan.state_at = static_cast<int>(state_at);
    plan.shared_bytes = state_at + layout.state_bytes;
  }
  plan.most_runs = card.multiprocessors * clamped(kBurstSeconds / seconds, 1, kMostWaves);
  return plan;
}

std::size_t GemmPlan::scratch_bytes() const {
  return sizeof(float) * (buffer_values[0] + buffer_values[1] + packed_values + sum_values);
}

GemmPlan plan_gemm(const Job& job, const DeviceProperties& card) {
  constexpr int kLargestGroup = 32;
  constexpr double kMostPaddingWork = 2e9;
  constexpr double kMostTileWork = 5e10;
  constexpr double kMostTileValues = 1 << 26;
  constexpr int kEfficientRows = 1024;
  // The limit of a grid's third dimension, past which cuBLAS has had faults.
  constexpr int kMostProducts = 65535;
  const GpuLayout layout(job);
  const Network& network = job.problem->network;
  const int population = layout.search.population;
  const auto memory = static_cast<double>(card.planning_memory());

  // How many (agent, row) pairs a tile may have.
  const int widest = std::max(network.buffer_units(0), network.buffer_units(1));
  const double pairs =
      std::min(std::min(kMostTileValues, memory / 256) / widest, kMostTileWork / network.dim());

  GemmPlan plan{};
  const double rows = std::max(pairs / population, std::min<double>(pairs, kEfficientRows));
  const int row_tiles =
      ceil_div(layout.padded_rows, clamped(rows, kGpuLanes, layout.padded_rows) / kGpuLanes * kGpuLanes);
  plan.tile_rows = round_up(ceil_div(layout.padded_rows, row_tiles), kGpuLanes);
  plan.tile_agents =
      ceil_div(population,
               ceil_div(population, clamped(pairs / plan.tile_rows, 1, std::min(population, kMostProducts))));
  plan.tile_chunks = ceil_div(plan.tile_rows, kLossChunkRows);
  // Scoring and grading lay their sums out differently in one buffer, so none may be read that was not
  // written.
  plan.chunks = layout.padded_rows / plan.tile_rows * plan.tile_chunks +
                ceil_div(layout.padded_rows % plan.tile_rows, kLossChunkRows);

  const double group =
      std::min({pairs / population / layout.padded_rows, kMostPaddingWork / iteration_work(job, card),
                memory / 16 / layout.bytes(job, 1, 1), 1.0 * kMostProducts / population});
  plan.group = static_cast<int>(std::bit_floor(static_cast<unsigned>(clamped(group, 1, kLargestGroup))));

  const std::size_t agents = static_cast<std::size_t>(plan.group) * plan.tile_agents;
  for (int k = 0; k < 2; ++k) plan.buffer_values[k] = agents * plan.tile_rows * network.buffer_units(k);
  plan.packed_values = agents * network.inputs() * network.layers().front().units;
  plan.sum_values =
      static_cast<std::size_t>(plan.group) * population * plan.chunks * network.scoring_view().sums;
  return plan;
}

int most_staged_runs(const Job& job, const DeviceProperties& card) {
  constexpr int kMostRuns = 4096;
  return clamped(kBurstSeconds * kGemmRate * card.multiprocessors / iteration_work(job, card), 1, kMostRuns);
}

LaunchShape spread(std::int64_t items, int runs, const DeviceProperties& card) {
  constexpr int kBlocksPerMultiprocessor = 32;
  const auto threads = std::min<std::int64_t>(round_up<std::int64_t>(items, kWarp), kStageMostThreads);
  const auto blocks = std::min<std::int64_t>(ceil_div(items, threads),
                                             std::int64_t{kBlocksPerMultiprocessor} * card.multiprocessors);
  return {static_cast<int>(blocks), runs, static_cast<int>(threads)};
}

LaunchShape stage_shape(const StageInfo& stage, const Search& search, int runs,
                        const DeviceProperties& card) {
  const std::int64_t packs = search.stride / kGpuLanes;
  switch (stage.kind) {
    case StageKind::columns:
      return spread(search.dim, runs, card);
    case StageKind::cells:
      return spread(packs * (stage.most_rows > 0 ? stage.most_rows : search.population), runs, card);
    case StageKind::rows: {
      const int threads = spread(packs, runs, card).threads;
      return {search.population, runs, threads, threads / kWarp * kRowSummaryValues * search.real_bytes};
    }
    default:
      return {1, runs, kWarp};
  }
}

int steps_per_burst(const Job& job, int runs, const DeviceProperties& card) {
  constexpr double kLaunchSeconds = 1e-4;
  constexpr int kMostSteps = 10000;
  const double seconds =
      job.engine == EngineKind::fused
          ? iteration_work(job, card) / kFusedRate * ceil_div(runs, card.multiprocessors)
          : iteration_work(job, card) / kGemmRate * runs / card.multiprocessors + kLaunchSeconds;
  return clamped(kBurstSeconds / seconds, 1, kMostSteps);
}

EngineKind preferred_gpu_engine(const Job& job, const DeviceProperties& card) {
  if (!job.searches()) return preferred_descent_engine(job);
  // Past this, an iteration in one block takes several times as long as gemm's launches.
  constexpr double kMostFusedWork = 2e7;
  constexpr int kFewestUsefulThreads = 4 * kWarp;
  const std::optional<FusedPlan> plan = plan_fused(job, card);
  const bool fused = plan && job.batch_work() <= kMostFusedWork &&
                     (plan->threads >= kFewestUsefulThreads || job.batch_work() <= kMostFusedWork / 16);
  return fused ? EngineKind::fused : EngineKind::gemm;
}

}  // namespace swarmfit
