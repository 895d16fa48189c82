#include "src/report/analysis/progress.hpp"

#include "src/support/statistics.hpp"

namespace swarmfit::report {
namespace {

double value_of(const Problem& problem, const Progress& point) {
  return std::max(0.0, point.best - problem.minimum);
}

double between(double from, double to, double share, bool geometric) {
  if (!geometric || share == 0 || share == 1) return std::lerp(from, to, share);
  return std::exp(std::lerp(std::log(from), std::log(to), share));
}

}  // namespace

Span::Span(const Series& series) {
  for (const auto& [id, run] : series.runs) {
    if (run.curve.empty()) continue;
    first = std::max({first, run.curve.front().evaluations, 1.0});
    last = std::max({last, run.evaluations, first});
  }
}

std::vector<double> Span::marks(int count, bool geometric) const {
  std::vector<double> marks(count);
  for (int k = 0; k < count; ++k)
    marks[k] = std::max(first, between(first, last, k / (count - 1.0), geometric));
  return marks;
}

std::vector<double> values_after(const Problem& problem, const Series& series, double evaluations) {
  std::vector<double> values;
  for (const auto& [id, run] : series.runs) {
    if (run.curve.empty()) continue;
    const auto later = std::ranges::upper_bound(run.curve, evaluations, {}, &Progress::evaluations);
    values.push_back(later == run.curve.begin() ? HUGE_VAL : value_of(problem, later[-1]));
  }
  std::ranges::sort(values);
  return values;
}

std::vector<double> targets_of(const Problem& problem) {
  std::vector<double> starts;
  double best = HUGE_VAL;
  for (const Series& series : problem.series) {
    for (const auto& [id, run] : series.runs) {
      const auto start =
          std::ranges::find_if(run.curve, [](const Progress& point) { return point.best < HUGE_VAL; });
      if (start == run.curve.end()) continue;
      starts.push_back(value_of(problem, *start));
      best = std::min({best, starts.back(), value_of(problem, run.curve.back())});
    }
  }
  if (starts.empty()) return {};
  const double hardest = std::max(best, kSolved), easiest = std::max(median(starts), hardest);
  std::vector<double> targets(kTargets);
  for (int k = 0; k < kTargets; ++k)
    targets[k] = std::max(hardest, between(hardest, easiest, k / (kTargets - 1.0), true));
  return targets;
}

double share_reached(const std::vector<double>& sorted_values, const std::vector<double>& targets) {
  std::ptrdiff_t reached = 0;
  for (const double target : targets)
    reached += std::ranges::upper_bound(sorted_values, target) - sorted_values.begin();
  return static_cast<double>(reached) / static_cast<double>(sorted_values.size() * targets.size());
}

}  // namespace swarmfit::report
