#pragma once

#include <vector>

// All tests are two-sided. Samples must not be empty, nor hold a NaN.
namespace swarmfit::report {

inline constexpr double kLevel = 0.05;

/// The p-value is exact for up to 50 values without ties. Otherwise it is the normal approximation, with the
/// corrections for ties and continuity. It is 1 where nothing differs.
struct TwoSampleTest {
  double statistic;  ///< Mann and Whitney's U of x, or Wilcoxon's sum of the ranks where x exceeds y.
  double p;
  bool x_is_lower;
};

TwoSampleTest rank_sum_test(const std::vector<double>& x, const std::vector<double>& y);

/// Pairs that are equal are dropped. Differences within `resolution` of each other are ties.
TwoSampleTest signed_rank_test(const std::vector<double>& x, const std::vector<double>& y,
                               double resolution = 0);

/// Vargha and Delaney's chance that a value of x exceeds one of y, with ties counted half.
double a12(const std::vector<double>& x, const std::vector<double>& y);

/// The adjusted p-values, in the same order.
std::vector<double> holm(const std::vector<double>& p);

struct FriedmanTest {
  std::vector<double> mean_ranks;
  double chi2, p;  ///< Corrected for ties. The statistics are NaN where every row is one tie.
  double f, f_p;   ///< Iman and Davenport's form.
};

/// A row for each problem and a column for each method; at least two of each.
FriedmanTest friedman_test(const std::vector<std::vector<double>>& rows);

/// Nemenyi's: two methods differ if their mean ranks do by this much.
double critical_difference(std::size_t methods, std::size_t problems, double level = kLevel);

}  // namespace swarmfit::report
