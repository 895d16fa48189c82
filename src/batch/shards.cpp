#include "src/batch/shards.hpp"

#include <fmt/core.h>

#include <charconv>
#include <queue>

#include "src/study/estimate.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {

Shard Shard::parse(const std::string& text, const std::string& origin) {
  const auto read = [](std::string_view digits, int& value) {
    const auto [end, status] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return status == std::errc{} && end == digits.data() + digits.size();
  };
  Shard shard;
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos || !read(text.substr(0, slash), shard.index) ||
      !read(text.substr(slash + 1), shard.count) || !shard.is_valid()) {
    throw InputError(
        fmt::format("{}: '{}' is no shard; write I/N, with I from 0 to N - 1 and N up to {}, as in 0/8",
                    origin, text, kMost));
  }
  return shard;
}

double run_cost(const Job& job) {
  constexpr int kNominalLanes = 8;
  return cpu_seconds(job, 1, kNominalLanes) / static_cast<double>(job.runs.size());
}

void deal_runs(const Plan& plan, int shards,
               const std::function<void(std::size_t job, RunId, int shard)>& use) {
  std::vector<std::pair<double, std::size_t>> costs;
  costs.reserve(plan.jobs.size());
  for (std::size_t k = 0; k < plan.jobs.size(); ++k) costs.emplace_back(run_cost(plan.jobs[k]), k);
  std::ranges::sort(costs, std::greater<>());

  using Load = std::pair<double, int>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (int shard = 0; shard < shards; ++shard) loads.emplace(0, shard);
  for (const auto& [cost, job] : costs) {
    for (const RunId id : plan.jobs[job].runs) {
      const auto [load, shard] = loads.top();
      loads.pop();
      loads.emplace(load + cost, shard);
      use(job, id, shard);
    }
  }
}

}  // namespace swarmfit
