#pragma once

#include "src/report/results/results.hpp"

namespace swarmfit::report {

/// What the algorithms are compared by on a problem: a held-out score wherever there is one.
struct Criterion {
  enum class Kind { error, training_loss, held_out };

  explicit Criterion(const Problem& problem);

  /// A score that is not a number counts as the worst.
  [[nodiscard]] double of(const Run& run) const;
  [[nodiscard]] bool is_accuracy() const { return kind == Kind::held_out && score >= kAccuracy; }
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string test_name() const { return paired ? "signed-rank" : "rank-sum"; }

  Kind kind;
  Score score = kMse;
  bool paired;  ///< Whether the runs of one number share a split of the rows.
};

/// Errors under this are ties in every rank and test, as in the CEC competitions.
inline constexpr double kSolved = 1e-8;

/// One algorithm's whole runs. The folds of a run share their rows, so they count as one value: their mean.
struct Sample {
  std::size_t algorithm;
  std::vector<int> runs;
  std::vector<double> scores;
  std::vector<double> losses;  ///< The scores as tested: lower is better, and ties are exact.
  double median_loss = 0;
  double rank = 0;  ///< By the median, and then by the mean.
};

enum class Verdict { better, undecided, worse };

/// Of two samples, by their places. The first has the better rank.
struct Pair {
  std::size_t first, second;
  std::size_t runs;  ///< The fewer of the two, or those that both have if they are paired.
  double p, adjusted_p;
  double a12;       ///< The chance that a run of the first beats one of the second.
  Verdict verdict;  ///< On the first.
};

/// The algorithms on one problem.
struct Comparison {
  const Problem* problem;
  Criterion criterion;
  std::vector<Sample> samples;  ///< From the best rank down. Only algorithms with a whole run have one.
  std::vector<Pair> pairs;    ///< All of them, since the leader is not known beforehand; the leader's first.
  bool too_few_runs = false;  ///< Even samples that lie wholly apart would not differ significantly.
};

Comparison compare(const Problem& problem);

/// The mean over each whole run's folds, by the run's number.
template <class Value>
std::map<int, double> run_means(const Problem& problem, const Series& series, const Value& value_of) {
  std::map<int, std::pair<double, int>> sums;
  for (const auto& [id, run] : series.runs) {
    sums[id.first].first += value_of(run);
    ++sums[id.first].second;
  }
  std::map<int, double> means;
  for (const auto& [run, sum] : sums) {
    if (sum.second == problem.folds) means[run] = sum.first / problem.folds;
  }
  return means;
}

}  // namespace swarmfit::report
