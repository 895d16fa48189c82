#include "kernels/cuda/gpu_engine.hpp"

#include <chrono>
#include <map>
#include <stdexcept>
#include <utility>

#include "kernels/cpu/crew.hpp"
#include "kernels/cuda/batch.hpp"
#include "kernels/cuda/descent_plan.hpp"
#include "kernels/cuda/gpu_descents.hpp"
#include "kernels/scripts/shift.hpp"

namespace swarmfit {
namespace {

constexpr int kStreams = 8;
/// The rest is for the driver's context, the kernels and cuBLAS.
constexpr double kUsableMemory = 0.85;

/// The runs of one batch.
struct Piece {
  const Job* job;
  std::span<const RunId> runs;
  double bytes;
};

/// Runs that can share a batch, since they go on from the same position.
struct Cohort {
  const Job* job;
  std::vector<RunId> runs;
};

std::vector<Cohort> cohorts_of(std::span<const Job> jobs, const Listener& listener) {
  std::vector<Cohort> cohorts;
  for (const Job& job : jobs) {
    std::map<Position, std::vector<RunId>> groups;
    for (const RunId id : job.runs) groups[saved_position(job, id, listener)].push_back(id);
    for (auto& [position, runs] : groups) cohorts.push_back({&job, std::move(runs)});
  }
  return cohorts;
}

FusedPlan fused_plan(const Job& job, const DeviceProperties& card) {
  if (const std::optional<FusedPlan> plan = plan_fused(job, card)) return *plan;
  throw std::logic_error("a job was run despite its obstacle");
}

bool fits_one_block(const Job& job, const DeviceProperties& card) {
  if (job.searches()) return plan_fused(job, card).has_value();
  return DescentLaunch(job, card).tick_seconds(1, card) <= kLongestInOneBlock;
}

double search_bytes(const Job& job, int runs, const DeviceProperties& card) {
  if (!job.uses_cublas()) return GpuLayout(job).bytes(job, runs, runs);
  const GemmPlan plan = plan_gemm(job, card);
  return GpuLayout(job).bytes(job, runs, plan.group) + static_cast<double>(plan.scratch_bytes());
}

double batch_bytes(const Job& job, int runs, const DeviceProperties& card) {
  return (job.searches() ? search_bytes(job, runs, card) : 0) +
         (job.descends() ? DescentLaunch(job, card).bytes(job, runs) : 0);
}

int runs_per_batch(const Job& job, const DeviceProperties& card, int devices) {
  constexpr int kMostDescentWaves = 8;
  const double each = batch_bytes(job, 2, card) - batch_bytes(job, 1, card);
  double most = static_cast<double>(card.memory) / 2 / kStreams / each;
  if (job.descends())
    most = std::min(most, 1.0 * kMostDescentWaves * card.multiprocessors / job.slots_per_run());
  if (job.uses_cublas()) {
    const int group = plan_gemm(job, card).group;
    return job.descends() ? static_cast<int>(std::clamp<double>(most, 1, group)) : group;
  }
  if (job.searches())
    most = std::min(most, 1.0 * (job.engine == EngineKind::fused ? fused_plan(job, card).most_runs
                                                                 : most_staged_runs(job, card)));
  return static_cast<int>(std::clamp<double>(most, 1, ceil_div(static_cast<int>(job.runs.size()), devices)));
}

std::unique_ptr<GpuBatch> make_batch(Device& device, const DeviceProperties& card, Stream& stream,
                                     const Piece& piece) {
  const Job& job = *piece.job;
  if (job.engine == EngineKind::fused)
    return make_fused_batch(device, stream, job, piece.runs, fused_plan(job, card));
  if (job.function != nullptr) return make_function_batch(device, stream, job, piece.runs);
  return make_gemm_batch(device, stream, job, piece.runs, plan_gemm(job, card));
}

Errand errand_for(Device& device, const DeviceProperties& card, Stream& stream, const Piece& piece,
                  const Listener& listener) {
  const Job& job = *piece.job;
  return {job, piece.runs, listener, job.searches() ? make_batch(device, card, stream, piece) : nullptr,
          job.descends() ? make_gpu_descents(device, stream, job, piece.runs) : nullptr};
}

/// A batch in flight.
struct Flight {
  Flight(Device& device, const DeviceProperties& card, Stream& stream, const Piece& piece,
         const Listener& listener)
      : bytes(piece.bytes), errand(errand_for(device, card, stream, piece, listener)), shift(errand) {}

  double bytes;
  Errand errand;
  Shift shift;
};

/// False if it was stopped.
bool run_pieces(Device& device, const DeviceProperties& card, std::span<const Piece> pieces,
                const Listener& listener, const std::atomic<bool>& abandoned) {
  double room = kUsableMemory * static_cast<double>(device.attach());
  std::optional<Flight> flights[kStreams];
  std::size_t runs_in_flight = 0;
  const auto each_flight = [&](auto body) {
    for (std::optional<Flight>& flight : flights) {
      if (flight) body(*flight);
    }
  };
  bool whole = true;
  while ((!pieces.empty() || runs_in_flight > 0) && !abandoned) {
    if (!pieces.empty() && is_stopping(listener)) {
      whole = false;
      pieces = {};
    }
    for (int stream = 0; stream < kStreams && !pieces.empty(); ++stream) {
      if (flights[stream] || (pieces.front().bytes > room && runs_in_flight > 0)) continue;
      runs_in_flight += flights[stream]
                            .emplace(device, card, device.stream(stream), pieces.front(), listener)
                            .errand.runs.size();
      room -= pieces.front().bytes;
      pieces = pieces.subspan(1);
    }
    const auto start = std::chrono::steady_clock::now();
    each_flight([&](Flight& flight) { flight.shift.resume(); });
    const std::chrono::duration<double> round = std::chrono::steady_clock::now() - start;
    // Runs in flight share the card, so each is charged an equal share of a round.
    each_flight(
        [&](Flight& flight) { flight.shift.charge(round.count() / static_cast<double>(runs_in_flight)); });
    for (std::optional<Flight>& flight : flights) {
      if (!flight) continue;
      flight->shift.keep();
      if (flight->shift.state() == Shift::State::working) continue;
      if (flight->shift.state() == Shift::State::finished) flight->shift.deliver();
      whole = whole && flight->shift.state() == Shift::State::finished;
      runs_in_flight -= flight->errand.runs.size();
      room += flight->bytes;
      flight.reset();
    }
  }
  return whole;
}

}  // namespace

std::string GpuEngine::obstacle(const Job& job) const {
  if (job.needs_cpu()) return "it solves on the CPU";
  if (job.engine == EngineKind::fused && !fits_one_block(job, card())) {
    return "a run is too large for one block of the " + card().name +
           ", which engine 'fused' needs; use engine 'gemm'";
  }
  const double needed = batch_bytes(job, 1, card());
  const double usable = kUsableMemory * static_cast<double>(card().memory);
  if (needed > usable) return memory_obstacle(needed, usable, "the " + card().name);
  return job.uses_cublas() ? devices_.front()->gemm_obstacle() : "";
}

void GpuEngine::run(std::span<const Job> jobs, const Listener& listener) {
  std::vector<std::vector<Piece>> queues(devices());
  std::vector<double> loads(devices());
  const std::vector<Cohort> cohorts = cohorts_of(jobs, listener);
  for (const Cohort& cohort : cohorts) {
    const Job& job = *cohort.job;
    const std::size_t size = runs_per_batch(job, card(), devices());
    for (std::span<const RunId> left = cohort.runs; !left.empty();) {
      const std::span<const RunId> runs = left.first(std::min(size, left.size()));
      const auto idlest = std::ranges::min_element(loads) - loads.begin();
      queues[idlest].push_back({&job, runs, batch_bytes(job, static_cast<int>(runs.size()), card())});
      loads[idlest] += job.run_work() * static_cast<double>(runs.size());
      left = left.subspan(runs.size());
    }
  }
  Crew crew(devices());
  std::atomic<bool> stopped = false;
  crew.for_each(devices(), [&](std::int64_t k) {
    if (!queues[k].empty() && !run_pieces(*devices_[k], card(), queues[k], listener, crew.failed()))
      stopped = true;
  });
  if (stopped) throw Stopped();
}

}  // namespace swarmfit
