#include "src/data/scaling.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

namespace swarmfit::test {
namespace {

TEST(StandardScaling, KeepsItsDigitsWithALargeOffsetOrAnOutlierFirst) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  std::vector<int> rows(10'000);
  std::iota(rows.begin(), rows.end(), 0);
  for (const auto& [offset, first] : {std::pair{1e9, 1e9}, {0.0, 1e12}, {-5e-20, 3e38}}) {
    std::vector<double> cells{first};
    while (cells.size() < rows.size()) cells.push_back(offset + normal(random));
    const long double mean = std::accumulate(cells.begin(), cells.end(), 0.0L) / rows.size();
    long double squares = 0;
    for (const double cell : cells) squares += (cell - mean) * (cell - mean);
    const auto deviation = static_cast<double>(std::sqrt(squares / rows.size()));

    const Scaling scaling = Scaling::fit(Scale::standard, rows_of(cells), 1, rows);
    // Both are within float32's rounding of a scaled value, or the mean's own last digit.
    EXPECT_NEAR(scaling.centre[0], static_cast<double>(mean), 6e-8 * deviation + 2e-16 * std::abs(offset));
    EXPECT_NEAR(scaling.spread[0] / deviation, 1, 6e-8);
  }
}

}  // namespace
}  // namespace swarmfit::test
