#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/quadrature/trapezoidal.hpp>
#include <boost/math/tools/roots.hpp>
#include <numbers>

#include "src/report/statistics/ranks.hpp"
#include "src/report/statistics/tests.hpp"

namespace swarmfit::report {
namespace {

namespace math = boost::math;
using std::numbers::sqrt2;

// Boost otherwise works in long double, whose tables it would fill at every start of the program.
using InDouble = math::policies::policy<math::policies::promote_double<false>>;

/// The chance that so many standard normal values lie within `range` of each other.
double range_probability(double range, double count) {
  const auto with_highest_at = [&](double z) {
    const double within = (std::erfc(-z / sqrt2) - std::erfc((range - z) / sqrt2)) / 2;
    return count * std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / sqrt2 * std::pow(within, count - 1);
  };
  return math::quadrature::trapezoidal(with_highest_at, -9.0, 9.0, 1e-12);
}

}  // namespace

FriedmanTest friedman_test(const std::vector<std::vector<double>>& rows) {
  const auto n = static_cast<double>(rows.size());
  const auto k = static_cast<double>(rows.front().size());
  std::vector<double> sums(rows.front().size());
  double ties = 0;
  for (const std::vector<double>& row : rows) {
    const Ranking ranking = rank(row);
    for (std::size_t j = 0; j < sums.size(); ++j) sums[j] += ranking.ranks[j];
    ties += ranking.ties;
  }
  FriedmanTest test{{}, NAN, 1, NAN, 1};
  // Both sums of squares are exact, so that unanimous rankings leave no remainder.
  double between = 0;
  for (const double sum : sums) {
    test.mean_ranks.push_back(sum / n);
    between += 12 * std::pow(sum - n * (k + 1) / 2, 2);
  }
  const double total = n * (n * k * (k * k - 1) - ties);
  if (total == 0) return test;
  test.chi2 = n * (k - 1) * between / total;
  test.p = cdf(complement(math::chi_squared_distribution<double, InDouble>(k - 1), test.chi2));
  test.f = between < total ? (n - 1) * between / (total - between) : HUGE_VAL;
  const math::fisher_f_distribution<double, InDouble> fisher(k - 1, (k - 1) * (n - 1));
  test.f_p = std::isinf(test.f) ? 0 : cdf(complement(fisher, test.f));
  return test;
}

double critical_difference(std::size_t methods, std::size_t problems, double level) {
  const auto k = static_cast<double>(methods);
  const auto excess = [&](double range) { return range_probability(range, k) - (1 - level); };
  const double range = math::tools::bisect(excess, 0.0, 20.0, math::tools::eps_tolerance<double>(40)).first;
  return range / sqrt2 * std::sqrt(k * (k + 1) / (6 * static_cast<double>(problems)));
}

}  // namespace swarmfit::report
