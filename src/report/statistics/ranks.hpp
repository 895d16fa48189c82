#pragma once

#include <vector>

// No value may be NaN. Infinities are fine.
namespace swarmfit::report {

struct Ranking {
  std::vector<double> ranks;  ///< Ascending from 1. Equal values share their mean rank.
  double ties = 0;            ///< The sum of t³ − t over the groups of t equal values.
};

Ranking rank(const std::vector<double>& values);

/// The places of the values from the lowest up. Equal ones keep their order.
std::vector<std::size_t> ascending_order(const std::vector<double>& values);

/// Makes values equal that are within `resolution` of each other, so that rounding breaks no tie.
void merge_close(std::vector<double>& values, double resolution);

/// Interpolates linearly, as R and NumPy do by default.
double quantile(const std::vector<double>& sorted, double share);

}  // namespace swarmfit::report
