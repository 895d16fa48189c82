#include "kernels/cpu/cpu_engine.hpp"

#include <algorithm>
#include <chrono>
#include <memory>

#include "kernels/cpu/cpu_descents.hpp"
#include "kernels/cpu/cpu_swarm.hpp"
#include "kernels/scripts/shift.hpp"

namespace swarmfit {
namespace {

/// Hands runs their tables. Runs in flight that have the same rows share one copy.
template <class Table>
class Tables {
 public:
  template <class Make>
  std::shared_ptr<const Table> get(const NetworkProblem& problem, Make make) {
    if (!problem.shared_rows) return std::make_shared<const Table>(make());
    const std::lock_guard lock(mutex_);
    if (latest_problem_ != &problem) latest_ = std::make_shared<const Table>(make());
    latest_problem_ = &problem;
    return latest_;
  }

 private:
  std::mutex mutex_;
  const NetworkProblem* latest_problem_ = nullptr;
  std::shared_ptr<const Table> latest_;
};

/// What the runs of one call share.
struct Workshop {
  const InstructionSet& code;
  const Listener& listener;
  Crew crew;
  std::atomic<bool> stopped = false;
  Tables<LiveInputs> for_searches = {};
  Tables<DescentTable> for_descents = {};

  void run(const Job& job, RunId id) {
    Errand errand{job, {&id, 1}, listener};
    if (job.function != nullptr || job.sample > 0) {
      errand.swarms = make_cpu_swarm(code, job, id, nullptr, crew);
    } else if (job.searches()) {
      const NetworkProblem& problem = *job.problem;
      const auto make = [&] {
        return LiveInputs(problem.network, problem.training_set(id, code.tile_rows), code.tile_rows);
      };
      errand.swarms = make_cpu_swarm(code, job, id, for_searches.get(problem, make), crew);
    }
    if (job.descends())
      errand.descents = make_cpu_descents(
          code, job, id, for_descents.get(*job.problem, [&] { return DescentTable(job, id); }), crew);

    Shift shift(errand);
    while (shift.state() == Shift::State::working && !crew.failed()) {
      const auto start = std::chrono::steady_clock::now();
      shift.resume();
      shift.charge(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      shift.keep();
    }
    if (shift.state() == Shift::State::stopped) stopped = true;
    if (shift.state() == Shift::State::finished) shift.deliver();
  }
};

}  // namespace

double CpuEngine::run_bytes(const Job& job) {
  return (job.searches() ? cpu_swarm_bytes(job) : 0) + (job.descends() ? cpu_descent_bytes(job) : 0);
}

CpuEngine::CpuEngine(const InstructionSet& code, int threads, double memory)
    : code_(code), threads_(threads), memory_(memory) {}

std::string CpuEngine::obstacle(const Job& job) const {
  const double needed = run_bytes(job);
  return needed > memory_ ? memory_obstacle(needed, memory_, "this machine") : "";
}

void CpuEngine::run(std::span<const Job> jobs, const Listener& listener) {
  std::vector<std::int64_t> ends;
  double largest = 1;
  for (const Job& job : jobs) {
    ends.push_back((ends.empty() ? 0 : ends.back()) + static_cast<std::int64_t>(job.runs.size()));
    largest = std::max(largest, run_bytes(job));
  }
  if (ends.empty()) return;

  // Where memory holds fewer runs than there are threads, the other threads help within those runs.
  const auto side_by_side = static_cast<int>(std::clamp<double>(memory_ / largest, 1, threads_));
  Workshop workshop{code_, listener, Crew(threads_)};
  Crew& crew = workshop.crew;
  std::atomic<std::int64_t> next = 0;
  crew.for_each(side_by_side, [&](std::int64_t /*slot*/) {
    for (std::int64_t item = next++; item < ends.back() && !crew.failed(); item = next++) {
      if (is_stopping(listener)) {
        workshop.stopped = true;
        return;
      }
      const auto end = std::ranges::upper_bound(ends, item);
      const Job& job = jobs[end - ends.begin()];
      workshop.run(job, job.runs.end()[item - *end]);
    }
  });
  if (workshop.stopped) throw Stopped();
}

}  // namespace swarmfit
