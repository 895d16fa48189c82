// samples/statistics.json says where its values come from: SciPy, and the published formulas.
#include <bit>
#include <random>

#include "src/report/statistics/ranks.hpp"
#include "src/report/statistics/tests.hpp"
#include "src/support/json.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::report {
namespace {

using Values = std::vector<double>;

Json golden(const char* part) {
  return Json::parse(test::read_file(test::project_file("tests/samples/statistics.json"))).at(part);
}

void expect_close(double actual, const Json& expected, double tolerance = 1e-9) {
  if (expected.is_null()) {
    EXPECT_FALSE(std::isfinite(actual));
  } else {
    EXPECT_NEAR(actual, expected.get<double>(), tolerance * std::abs(expected.get<double>()));
  }
}

TEST(Statistics, TwoSampleTestsMatchSciPy) {
  const Json cases = golden("two_sample");
  ASSERT_EQ(cases.size(), 12);
  for (const Json& each : cases) {
    SCOPED_TRACE(each.at("name").get<std::string>());
    const Values x = each.at("x"), y = each.at("y");
    expect_close(rank_sum_test(x, y).statistic, each.at("mann_whitney").at("U_x"));
    expect_close(rank_sum_test(x, y).p, each.at("mann_whitney").at("p_expected"));
    expect_close(a12(x, y), each.at("a12"));
    if (x.size() != y.size()) continue;
    expect_close(signed_rank_test(x, y).statistic, each.at("wilcoxon").at("W_plus"));
    expect_close(signed_rank_test(x, y).p, each.at("wilcoxon").at("p_expected"));
  }
}

TEST(Statistics, FriedmanMatchesSciPy) {
  const Json cases = golden("friedman");
  ASSERT_EQ(cases.size(), 6);
  for (const Json& each : cases) {
    SCOPED_TRACE(each.at("name").get<std::string>());
    const std::vector<Values> rows = each.at("rows");
    const FriedmanTest test = friedman_test(rows);
    for (std::size_t k = 0; k < rows[0].size(); ++k)
      expect_close(test.mean_ranks.at(k), each.at("mean_ranks").at(k));
    expect_close(test.chi2, each.at("chi2"));
    expect_close(test.p, each.at("p_expected"));
    expect_close(test.f, each.at("iman_davenport").at("F"));
    expect_close(test.f_p, each.at("iman_davenport").at("p_expected"));
    expect_close(critical_difference(rows[0].size(), rows.size()), each.at("nemenyi_cd_0.05"), 1e-6);
  }
}

TEST(Statistics, HolmMatchesItsDefinition) {
  for (const Json& each : golden("holm")) {
    const Values adjusted = holm(each.at("p"));
    for (std::size_t k = 0; k < each.at("p").size(); ++k)
      expect_close(adjusted.at(k), each.at("adjusted").at(k));
  }
}

TEST(Statistics, NemenyiMatchesTheStudentizedRange) {
  const Json nemenyi = golden("nemenyi");
  for (const Json& each : nemenyi.at("cases"))
    expect_close(critical_difference(each.at("k"), each.at("n"), each.at("alpha")), each.at("cd"), 1e-6);
  for (std::size_t row = 0; row < nemenyi.at("k").size(); ++row) {
    const int k = nemenyi.at("k").at(row);
    const double scale = std::sqrt(k * (k + 1) / 6.0);
    expect_close(critical_difference(k, 1, 0.05) / scale, nemenyi.at("q_0.05").at(row), 1e-6);
    expect_close(critical_difference(k, 1, 0.10) / scale, nemenyi.at("q_0.10").at(row), 1e-6);
  }
}

Values drawn(std::mt19937& random, std::size_t count, double shift = 0) {
  Values values(count);
  for (double& value : values) value = std::normal_distribution(shift, 1.0)(random);
  return values;
}

TEST(Statistics, ExactRankSumIsTheShareOfRelabellingsAsExtreme) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 30; ++trial) {
    const Values x = drawn(random, 1 + random() % 5), y = drawn(random, 1 + random() % 5, 1);
    Values both = x;
    both.insert(both.end(), y.begin(), y.end());
    const auto distance = [&](unsigned in_x) {
      int balance = 0;
      for (std::size_t i = 0; i < both.size(); ++i) {
        for (std::size_t j = 0; j < both.size(); ++j) {
          if ((in_x >> i & 1U) != 0 && (in_x >> j & 1U) == 0) balance += both[i] > both[j] ? 1 : -1;
        }
      }
      return std::abs(balance);
    };
    double all = 0, extreme = 0;
    for (unsigned in_x = 0; in_x < 1U << both.size(); ++in_x) {
      if (std::popcount(in_x) != std::ssize(x)) continue;
      ++all;
      extreme += distance(in_x) >= distance((1U << x.size()) - 1) ? 1 : 0;
    }
    EXPECT_NEAR(rank_sum_test(x, y).p, extreme / all, 1e-12);
  }
}

TEST(Statistics, SwappingTheSamplesSwapsOnlyTheDirection) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 40; ++trial) {
    const std::size_t count = 1 + random() % 70;
    Values x = drawn(random, count), y = drawn(random, count, 0.5);
    if (trial % 2 == 0) {
      for (double& value : x) value = value > 1 ? HUGE_VAL : std::round(value);
      for (double& value : y) value = value > 1 ? HUGE_VAL : std::round(value);
    }
    EXPECT_NEAR(rank_sum_test(x, y).p, rank_sum_test(y, x).p, 1e-12);
    EXPECT_NEAR(signed_rank_test(x, y).p, signed_rank_test(y, x).p, 1e-12);
    EXPECT_NEAR(a12(x, y) + a12(y, x), 1, 1e-12);
    EXPECT_EQ(rank_sum_test(x, y).x_is_lower, a12(x, y) < 0.5);
  }
}

TEST(Statistics, EqualMethodsDifferAtAboutTheLevel) {
  std::mt19937 random(3);
  constexpr int kTrials = 1500;
  for (const std::size_t runs : {30, 51}) {
    double unpaired = 0, paired = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const Values x = drawn(random, runs), y = drawn(random, runs);
      unpaired += rank_sum_test(x, y).p <= kLevel ? 1 : 0;
      paired += signed_rank_test(x, y).p <= kLevel ? 1 : 0;
    }
    const double three_deviations = 3 * std::sqrt(kLevel * (1 - kLevel) / kTrials);
    EXPECT_NEAR(unpaired / kTrials, kLevel, three_deviations);
    EXPECT_NEAR(paired / kTrials, kLevel, three_deviations);
  }
}

TEST(Statistics, RoundedAccuraciesKeepTheirTies) {
  const Values x{143, 145, 144, 140, 147, 141, 139, 146}, y{145, 144, 146, 141, 147, 143, 142, 147};
  const auto as_written = [](Values counts) {
    for (double& count : counts) count = std::round(count / 150 * 1e9) / 1e9;
    return counts;
  };
  EXPECT_NE(signed_rank_test(as_written(x), as_written(y)).p, signed_rank_test(x, y).p);
  EXPECT_EQ(signed_rank_test(as_written(x), as_written(y), 4e-9).p, signed_rank_test(x, y).p);
}

TEST(Statistics, QuantilesInterpolateAndAllowInfinity) {
  EXPECT_EQ(quantile({1, 2, 4, 8}, 0.25), 1.75);
  EXPECT_EQ(quantile({1, 2, 4, 8}, 0.75), 5);
  EXPECT_EQ(quantile({1, 2, HUGE_VAL}, 0.5), 2);
  EXPECT_EQ(quantile({1, HUGE_VAL, HUGE_VAL}, 0.75), HUGE_VAL);
}

}  // namespace
}  // namespace swarmfit::report
