#pragma once

#include "src/study/plan.hpp"

namespace swarmfit {

/// Gives each run of the plan to one of `shards`: the dearest first, each to the shard with least work. The
/// outcome depends on the plan alone, so shards agree on it whenever and wherever they start.
void deal_runs(const Plan& plan, int shards,
               const std::function<void(std::size_t job, RunId, int shard)>& use);

/// In seconds on a nominal core.
double run_cost(const Job& job);

}  // namespace swarmfit
