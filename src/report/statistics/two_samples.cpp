#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "src/report/statistics/ranks.hpp"
#include "src/report/statistics/tests.hpp"

namespace swarmfit::report {
namespace {

constexpr std::size_t kMostExact = 50;

double normal_p(double distance, double variance) {
  if (variance <= 0) return 1;
  return std::erfc(std::max(0.0, std::abs(distance) - 0.5) / std::sqrt(variance) / std::numbers::sqrt2);
}

/// `ways` counts the arrangements that give each value of a statistic whose distribution is symmetric.
double exact_p(const std::vector<double>& ways, double statistic) {
  const auto value = static_cast<std::ptrdiff_t>(statistic);
  const auto tail_end = ways.begin() + std::min(value + 1, std::ssize(ways) - value);
  return std::min(1.0, 2 * std::reduce(ways.begin(), tail_end) / std::reduce(ways.begin(), ways.end()));
}

/// By the largest value: it is either an x, which exceeds every y, or a y, which adds nothing to U.
std::vector<double> count_orderings(std::size_t xs, std::size_t ys) {
  std::vector<std::vector<double>> ways(xs + 1, {1.0});
  for (std::size_t m = 1; m <= ys; ++m) {
    for (std::size_t n = 1; n <= xs; ++n) {
      ways[n].resize(n * m + 1);
      for (std::size_t u = 0; u < ways[n - 1].size(); ++u) ways[n][u + m] += ways[n - 1][u];
    }
  }
  return ways[xs];
}

/// A study asks for the same sizes thousands of times.
const std::vector<double>& orderings(std::size_t xs, std::size_t ys) {
  thread_local std::map<std::pair<std::size_t, std::size_t>, std::vector<double>> known;
  std::vector<double>& ways = known[{xs, ys}];
  if (ways.empty()) ways = count_orderings(xs, ys);
  return ways;
}

std::vector<double> subset_sums(std::size_t count) {
  std::vector<double> ways{1};
  for (std::size_t item = 1; item <= count; ++item) {
    ways.resize(ways.size() + item);
    for (std::size_t sum = ways.size() - 1; sum >= item; --sum) ways[sum] += ways[sum - item];
  }
  return ways;
}

/// U of x, and the ties of both samples together.
std::pair<double, double> pooled(const std::vector<double>& x, const std::vector<double>& y) {
  std::vector<double> both = x;
  both.insert(both.end(), y.begin(), y.end());
  const Ranking ranking = rank(both);
  const auto n = static_cast<double>(x.size());
  return {std::reduce(ranking.ranks.begin(), ranking.ranks.begin() + std::ssize(x)) - n * (n + 1) / 2,
          ranking.ties};
}

}  // namespace

TwoSampleTest rank_sum_test(const std::vector<double>& x, const std::vector<double>& y) {
  const auto [u, ties] = pooled(x, y);
  const auto pairs = static_cast<double>(x.size() * y.size());
  const auto all = static_cast<double>(x.size() + y.size());
  const bool exact = ties == 0 && std::max(x.size(), y.size()) <= kMostExact;
  const double p = exact ? exact_p(orderings(x.size(), y.size()), u)
                         : normal_p(u - pairs / 2, pairs / 12 * (all + 1 - ties / (all * (all - 1))));
  return {u, p, u < pairs / 2};
}

TwoSampleTest signed_rank_test(const std::vector<double>& x, const std::vector<double>& y,
                               double resolution) {
  std::vector<double> sizes;
  std::vector<bool> positive;
  for (std::size_t k = 0; k < x.size(); ++k) {
    if (x[k] == y[k] || std::abs(x[k] - y[k]) <= resolution) continue;
    sizes.push_back(std::abs(x[k] - y[k]));
    positive.push_back(x[k] > y[k]);
  }
  merge_close(sizes, resolution);
  const Ranking ranking = rank(sizes);
  double sum = 0;
  for (std::size_t k = 0; k < sizes.size(); ++k) sum += positive[k] ? ranking.ranks[k] : 0;
  const auto n = static_cast<double>(sizes.size());
  const double centre = n * (n + 1) / 4;
  const bool exact = ranking.ties == 0 && sizes.size() <= kMostExact;
  const double p = exact ? exact_p(subset_sums(sizes.size()), sum)
                         : normal_p(sum - centre, n * (n + 1) * (2 * n + 1) / 24 - ranking.ties / 48);
  return {sum, p, sum < centre};
}

double a12(const std::vector<double>& x, const std::vector<double>& y) {
  return pooled(x, y).first / static_cast<double>(x.size() * y.size());
}

std::vector<double> holm(const std::vector<double>& p) {
  std::vector<double> adjusted(p.size());
  auto left = static_cast<double>(p.size());
  double highest = 0;
  for (const std::size_t k : ascending_order(p)) {
    highest = std::max(highest, left-- * p[k]);
    adjusted[k] = std::min(1.0, highest);
  }
  return adjusted;
}

}  // namespace swarmfit::report
