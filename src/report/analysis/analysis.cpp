#include "src/report/analysis/analysis.hpp"

#include <set>

#include "src/report/statistics/ranks.hpp"
#include "src/support/statistics.hpp"

namespace swarmfit::report {
namespace {

Overall overall_of(const std::vector<Comparison>& comparisons) {
  std::set<std::size_t> present;
  for (const Comparison& comparison : comparisons) {
    for (const Sample& sample : comparison.samples) present.insert(sample.algorithm);
  }
  const std::vector algorithms(present.begin(), present.end());
  Overall overall;
  std::vector<std::vector<double>> ranks;
  for (const Comparison& comparison : comparisons) {
    if (comparison.samples.size() < algorithms.size()) continue;
    overall.problems.push_back(&comparison);
    std::vector<double>& row = ranks.emplace_back();
    for (const std::size_t algorithm : algorithms)
      row.push_back(std::ranges::find(comparison.samples, algorithm, &Sample::algorithm)->rank);
  }
  if (ranks.size() < 2 || algorithms.size() < 2) return overall;
  overall.friedman = friedman_test(ranks);
  overall.critical_difference = critical_difference(algorithms.size(), ranks.size());
  for (const std::size_t k : ascending_order(overall.friedman.mean_ranks))
    overall.standings.push_back({algorithms[k], overall.friedman.mean_ranks[k]});
  return overall;
}

std::vector<std::vector<Tally>> tallies_of(const std::vector<Comparison>& comparisons,
                                           std::size_t algorithms) {
  std::vector tallies(algorithms, std::vector<Tally>(algorithms));
  for (const Comparison& comparison : comparisons) {
    for (const Pair& pair : comparison.pairs) {
      std::size_t one = comparison.samples[pair.first].algorithm;
      std::size_t other = comparison.samples[pair.second].algorithm;
      if (pair.verdict == Verdict::worse) std::swap(one, other);
      const bool tied = pair.verdict == Verdict::undecided;
      ++(tied ? tallies[one][other].ties : tallies[one][other].wins);
      ++(tied ? tallies[other][one].ties : tallies[other][one].losses);
    }
  }
  return tallies;
}

std::vector<CentreBias> centre_biases_of(const Results& results) {
  std::vector<CentreBias> biases;
  for (std::size_t algorithm = 0; algorithm < results.algorithms.size(); ++algorithm) {
    std::vector<double> ratios, logarithms;
    for (const Problem& problem : results.problems) {
      const double ratio = problem.series[algorithm].centre_bias;
      if (std::isnan(ratio)) continue;
      ratios.push_back(ratio);
      logarithms.push_back(std::log(ratio));
    }
    if (!ratios.empty()) biases.push_back({algorithm, ratios, std::exp(mean(logarithms))});
  }
  std::ranges::sort(biases, {},
                    [](const CentreBias& bias) { return std::pair(bias.geometric_mean, bias.algorithm); });
  return biases;
}

}  // namespace

Analysis::Analysis(const Results& from) : results(from), centre_biases(centre_biases_of(from)) {
  for (const Problem& problem : results.problems) {
    Comparison comparison = compare(problem);
    if (!comparison.samples.empty()) comparisons.push_back(std::move(comparison));
  }
  overall = overall_of(comparisons);
  tallies = tallies_of(comparisons, results.algorithms.size());
}

}  // namespace swarmfit::report
