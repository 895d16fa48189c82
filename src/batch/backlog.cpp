#include "src/batch/backlog.hpp"

#include <fmt/core.h>

#include "src/batch/shards.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {

Backlog::Backlog(const Plan& plan, std::vector<std::uint64_t> ids, const JournalIndex& journals, Shard shard)
    : ids_(std::move(ids)) {
  if (!shard.is_valid())
    throw InputError(fmt::format("there is no shard {}; they count from 0", shard.text()));
  std::vector<std::vector<RunId>> missing(plan.jobs.size());
  deal_runs(plan, shard.count, [&](std::size_t job, RunId id, int owner) {
    if (owner != shard.index) return;
    ++share;
    if (!journals.has(ids_[job], id)) missing[job].push_back(id);
  });
  for (const bool on_cpu : {true, false}) {
    for (std::size_t k = 0; k < plan.jobs.size(); ++k) {
      if ((plan.jobs[k].engine == EngineKind::cpu) != on_cpu || missing[k].empty()) continue;
      Job& job = jobs.emplace_back(plan.jobs[k]);
      job.runs = std::move(missing[k]);
      runs += job.runs.size();
      work += job.run_work() * static_cast<double>(job.runs.size());
      places_.push_back(k);
    }
  }
}

}  // namespace swarmfit
