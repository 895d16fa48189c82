#include "src/selftest/resume_check.hpp"

#include <fmt/core.h>

#include <random>

namespace swarmfit {

void Interrupter::save(const Job& /*job*/, std::span<const RunState> fresh) {
  const std::lock_guard lock(mutex_);
  for (const RunState& state : fresh) states[{state.id.run, state.id.fold}] = state.bytes;
  --saves_left;
}

std::vector<std::byte> Interrupter::load(const Job& /*job*/, RunId id) {
  const std::lock_guard lock(mutex_);
  return states[{id.run, id.fold}];
}

std::string check_resumes(const Subject& subject, const TrialSetup& setup) {
  constexpr int kMostStops = 5000;
  const std::vector<TrialRun> expected = Trial(setup).run(subject);
  std::mt19937 random(setup.seed);
  Interrupter interrupter;
  std::vector<RunId> left = setup.runs;
  int stops = 0;
  while (!left.empty()) {
    if (stops > kMostStops) return "the runs get no further";
    TrialSetup some = setup;
    std::ranges::shuffle(left, random);
    some.runs.assign(left.begin(), left.end() - static_cast<std::ptrdiff_t>(random() % left.size()));
    interrupter.saves_left = static_cast<int>(1 + random() % 3);
    // Watching makes a pause of each step.
    for (const TrialRun& run : Trial(some).run(subject, true, &interrupter)) {
      const RunResult& result = run.result;
      stops += result.evaluations == 0 ? 1 : 0;
      if (result.evaluations == 0) continue;
      const RunResult& whole = expected[std::ranges::find(setup.runs, result.id) - setup.runs.begin()].result;
      const Counts& counts = result.details.counts;
      if (!same_result(result, whole) || counts.losses != whole.details.counts.losses ||
          counts.gradients != whole.details.counts.gradients)
        return fmt::format("run {} comes out differently after a resume", result.id.run);
      std::erase(left, result.id);
    }
  }
  return stops > 0 ? "" : "no run was stopped";
}

}  // namespace swarmfit
