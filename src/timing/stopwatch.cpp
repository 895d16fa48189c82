#include "src/timing/stopwatch.hpp"

#include <chrono>
#include <mutex>

#include "src/support/statistics.hpp"

namespace swarmfit {

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double warm_up(Engine& engine, std::vector<Job> jobs) {
  // Enough to fill every stream, each of which sets cuBLAS up for itself.
  constexpr std::size_t kMostRuns = 256;
  for (Job& job : jobs) {
    job.search.iterations = 2;
    job.search.budget = 3LL * job.search.population;
    job.search.mark_step = 0;
    job.order.evaluations = 3;
    job.hybrid.evaluations = job.search.budget + 3LL * job.search.picks;
    job.runs.resize(std::min(job.runs.size(), kMostRuns));
  }
  const auto run = [&] { engine.run(jobs, {[](const Job&, const RunResult&) {}}); };
  const double first = seconds_of(run);
  return std::max(0.0, first - seconds_of(run));
}

void measure(Engine& engine, std::span<const Job> jobs, int repeats, TimingRow& row) {
  constexpr double kEnoughSeconds = 10;
  std::mutex mutex;
  std::vector<double> losses;
  const Listener listener{[&](const Job&, const RunResult& result) {
    const std::lock_guard lock(mutex);
    losses.push_back(result.best);
    row.evaluations += result.evaluations;
  }};
  std::vector<double> times;
  double total = 0;
  while (std::ssize(times) < repeats && total < kEnoughSeconds) {
    losses.clear();
    row.evaluations = 0;
    times.push_back(seconds_of([&] { engine.run(jobs, listener); }));
    total += times.back();
  }
  row.repeats = static_cast<int>(times.size());
  row.median_seconds = median(times);
  row.least_seconds = std::ranges::min(times);
  row.most_seconds = std::ranges::max(times);
  row.median_loss = median(losses);
}

}  // namespace swarmfit
