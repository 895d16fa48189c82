#pragma once

#include "src/report/analysis/comparison.hpp"

// What the convergence curves say. A value is a function's error, or a network's training loss.
namespace swarmfit::report {

/// The evaluations by which all of the runs have a value, and those of the longest. Only runs with a curve
/// count.
struct Span {
  double first = 0, last = 0;

  explicit Span(const Series& series);
  [[nodiscard]] bool empty() const { return last == 0; }
  /// Evenly or geometrically spaced, with both ends.
  [[nodiscard]] std::vector<double> marks(int count, bool geometric) const;
};

/// The values of the runs after so many evaluations, sorted. A run that has ended keeps its last value, and
/// one that has none yet counts as infinite.
std::vector<double> values_after(const Problem& problem, const Series& series, double evaluations);

inline constexpr int kTargets = 51;

/// Evenly spaced in the logarithm, from the best value of any run, floored at 1e-8, up to the median starting
/// value. Empty if the problem has no curves.
std::vector<double> targets_of(const Problem& problem);

/// The share of the pairs of a run and a target in which the run has reached the target.
double share_reached(const std::vector<double>& sorted_values, const std::vector<double>& targets);

}  // namespace swarmfit::report
