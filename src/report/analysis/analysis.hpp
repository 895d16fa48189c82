#pragma once

#include "src/report/analysis/comparison.hpp"
#include "src/report/statistics/tests.hpp"

namespace swarmfit::report {

/// The problems on which an algorithm was significantly better than another, neither, or worse.
struct Tally {
  int wins = 0, ties = 0, losses = 0;
};

struct Standing {
  std::size_t algorithm;
  double mean_rank;
};

/// Over the problems on which every algorithm that has run at all has a whole run.
struct Overall {
  /// With fewer, not even a method that always wins passes an exact sign test, whatever the approximations
  /// say.
  static constexpr std::size_t kFewestToJudge = 6;

  std::vector<const Comparison*> problems;
  std::vector<Standing> standings;  ///< From the best down. Empty without two problems and two algorithms.
  FriedmanTest friedman{};
  double critical_difference = 0;

  [[nodiscard]] bool can_judge() const { return !standings.empty() && problems.size() >= kFewestToJudge; }
  /// Nemenyi's test counts only once the ranks are known to differ at all.
  [[nodiscard]] bool differ(const Standing& one, const Standing& other) const {
    return can_judge() && friedman.f_p <= kLevel &&
           std::abs(one.mean_rank - other.mean_rank) >= critical_difference;
  }
};

/// How much an algorithm's median error grows when a function's minimum is moved.
struct CentreBias {
  std::size_t algorithm;
  std::vector<double> ratios;
  double geometric_mean;
};

/// It points into the results and into itself.
struct Analysis {
  explicit Analysis(const Results& from);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  [[nodiscard]] const std::string& name(std::size_t algorithm) const {
    return results.algorithms[algorithm].name;
  }

  const Results& results;
  std::vector<Comparison> comparisons;  ///< Of the problems with a whole run.
  Overall overall;
  std::vector<std::vector<Tally>> tallies;  ///< By algorithm, and then by opponent.
  std::vector<CentreBias> centre_biases;    ///< From the least up.
};

}  // namespace swarmfit::report
