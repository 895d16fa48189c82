#include "src/report/statistics/ranks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace swarmfit::report {

std::vector<std::size_t> ascending_order(const std::vector<double>& values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t k) { return std::pair(values[k], k); });
  return order;
}

Ranking rank(const std::vector<double>& values) {
  const std::vector<std::size_t> order = ascending_order(values);
  Ranking ranking{std::vector<double>(values.size())};
  for (std::size_t first = 0, end = 1; first < order.size(); first = end++) {
    while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
    for (std::size_t k = first; k < end; ++k)
      ranking.ranks[order[k]] = static_cast<double>(first + end + 1) / 2;
    const auto equal = static_cast<double>(end - first);
    ranking.ties += equal * equal * equal - equal;
  }
  return ranking;
}

void merge_close(std::vector<double>& values, double resolution) {
  double group = -HUGE_VAL;
  for (const std::size_t k : ascending_order(values)) {
    if (values[k] - group > resolution) group = values[k];
    values[k] = group;
  }
}

double quantile(const std::vector<double>& sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const double below = sorted[static_cast<std::size_t>(std::floor(place))];
  const double above = sorted[static_cast<std::size_t>(std::ceil(place))];
  if (std::isinf(below)) return below;
  return std::isinf(above) ? above : std::lerp(below, above, place - std::floor(place));
}

}  // namespace swarmfit::report
