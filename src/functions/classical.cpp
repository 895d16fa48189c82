#include "src/functions/classical.hpp"

#include <algorithm>
#include <numbers>

namespace swarmfit {
namespace {

using enum Formula;
using std::numbers::pi;

constexpr double kSchwefelDepth = 418.9828872724337;
constexpr double kSchwefelBest = 420.96874636;
/// Schwefel's waves grow without end, and past these they go deeper than within the box.
constexpr double kSchwefelLowestSafe = -525.09;
constexpr double kSchwefelHighestSafe = 666.29;

/// A function of any dimension. Its numbers are for each coordinate.
struct Scalable {
  const char* id;
  const char* title;
  Formula formula;
  double reach;  ///< Of the box, either way.
  double minimiser = 0;
  double minimum = 0;
  double parameter = 0;
  double weight = 1;
  double fence_at = 0;
};

// clang-format off
constexpr Scalable kNumbered[] = {
    {"classical/F1", "Sphere", sphere, 100},
    {"classical/F2", "Schwefel 2.22", schwefel_2_22, 10},
    {"classical/F3", "Schwefel 1.2", schwefel_1_2, 100},
    {"classical/F4", "Schwefel 2.21", schwefel_2_21, 100},
    {"classical/F5", "Rosenbrock", rosenbrock, 30, 1},
    {"classical/F6", "Step", sphere, 100, -0.5},  // The code has no floor.
    {"classical/F7", "Quartic with noise", quartic, 1.28},
    {"classical/F8", "Schwefel", schwefel, 500, kSchwefelBest, -kSchwefelDepth},
    {"classical/F9", "Rastrigin", rastrigin, 5.12},
    {"classical/F10", "Ackley", ackley, 32},
    {"classical/F11", "Griewank", griewank, 600},
    {.id = "classical/F12", .title = "Penalized 1", .formula = penalized, .reach = 50, .minimiser = -1, .fence_at = 10},
    {.id = "classical/F13", .title = "Penalized 2", .formula = levy13, .reach = 50, .minimiser = 1, .weight = 0.1, .fence_at = 5}};

constexpr Scalable kNamed[] = {
    {"ackley", "Ackley", ackley, 32},
    {"rastrigin", "Rastrigin", rastrigin, 5.12},
    {"schwefel", "Raised Schwefel", schwefel, 512, kSchwefelBest, -2.7243370627e-7, 418.982887},
    {"styblinski_tang", "Styblinski-Tang", styblinski_tang, 5, -2.90353403, -39.16616570377141},
    {"levy13", "Levy N.13", levy13, 10, 1}};
// clang-format on

Benchmark make_scalable(const Scalable& function, int dim) {
  const auto filled = [&](double value) { return std::vector<double>(dim, value); };
  Benchmark made{{filled(-function.reach), filled(function.reach), 0, function.formula == quartic},
                 function.minimum * dim,
                 {filled(function.minimiser)}};
  std::vector<Term> terms{{function.formula, 0, dim, function.weight, function.parameter}};
  if (function.fence_at > 0) terms.push_back({fence, 0, dim, 1, function.fence_at});
  made.problem.add({terms, filled(function.formula == sphere ? function.minimiser : 0)});
  if (function.formula == schwefel) {
    made.lowest_safe = kSchwefelLowestSafe;
    made.highest_safe = kSchwefelHighestSafe;
  }
  return made;
}

FunctionInfo scalable(const Scalable& function) {
  return {function.id, function.title, {}, [&function](int dim) { return make_scalable(function, dim); }};
}

/// The box's sides are repeated if there is only one. Minima were refined in 40-digit arithmetic.
FunctionInfo fixed(int number, const char* title, Formula formula, const NumberRows& box, double minimum,
                   const NumberRows& minimisers, const NumberRows& table = {}) {
  const auto dim = static_cast<int>(minimisers.front().size());
  Benchmark made{{}, minimum, minimisers};
  for (int j = 0; j < dim; ++j) {
    made.problem.lower.push_back(box[j % box.size()].front());
    made.problem.upper.push_back(box[j % box.size()].back());
  }
  for (const std::vector<double>& row : table)
    std::ranges::copy(row, std::back_inserter(made.problem.numbers));
  made.problem.add({{{formula, 0, dim, 1, static_cast<double>(table.size())}}, std::vector<double>(dim)});
  return {"classical/F" + std::to_string(number), title, {dim}, [made](int /*dim*/) { return made; }};
}

std::vector<FunctionInfo> fixed_functions() {
  // clang-format off
  const NumberRows kowalik_table{
      {0.1957, 4}, {0.1947, 2}, {0.1735, 1}, {0.16, 0.5}, {0.0844, 0.25}, {0.0627, 1.0 / 6}, {0.0456, 0.125},
      {0.0342, 0.1}, {0.0323, 1.0 / 12}, {0.0235, 1.0 / 14}, {0.0246, 0.0625}};
  const NumberRows hartman3{{1,   3,   10, 30, 0.3689,  0.117,  0.2673},
                            {1.2, 0.1, 10, 35, 0.4699,  0.4387, 0.747},
                            {3,   3,   10, 30, 0.1091,  0.8732, 0.5547},
                            {3.2, 0.1, 10, 35, 0.03815, 0.5743, 0.8828}};
  // The code has 0.1415 where the usual function has 0.1451, and published results follow the code.
  const NumberRows hartman6{{1,   10,   3,   17,   3.5, 1.7, 8,  0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886},
                            {1.2, 0.05, 10,  17,   0.1, 8,   14, 0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991},
                            {3,   3,    3.5, 1.7,  10,  17,  8,  0.2348, 0.1415, 0.3522, 0.2883, 0.3047, 0.665},
                            {3.2, 17,   8,   0.05, 10,  0.1, 14, 0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381}};
  const NumberRows wells{{0.1, 4, 4, 4, 4}, {0.2, 1, 1, 1, 1}, {0.2, 8, 8, 8, 8}, {0.4, 6, 6, 6, 6}, {0.4, 3, 7, 3, 7},
                         {0.6, 2, 9, 2, 9}, {0.3, 5, 5, 3, 3}, {0.7, 8, 1, 8, 1}, {0.5, 6, 2, 6, 2}, {0.5, 7, 3.6, 7, 3.6}};
  // clang-format on
  const auto first_wells = [&](int count) { return NumberRows(wells.begin(), wells.begin() + count); };
  return {fixed(14, "Foxholes", foxholes, {{-65.536, 65.536}}, 0.9980038377944502, {{-31.97833, -31.97833}}),
          fixed(15, "Kowalik", kowalik, {{-5, 5}}, 0.00030748598780560606,
                {{0.19283345, 0.19083624, 0.1231173, 0.13576599}}, kowalik_table),
          fixed(16, "Six-hump camel", camel, {{-5, 5}}, -1.0316284534898774,
                {{0.08984201, -0.7126564}, {-0.08984201, 0.7126564}}),
          fixed(17, "Branin", branin, {{-5, 10}, {0, 15}}, 1.25 / pi,
                {{pi, 2.275}, {-pi, 12.275}, {3 * pi, 2.475}}),
          fixed(18, "Goldstein-Price", goldstein_price, {{-2, 2}}, 3, {{0, -1}}),
          fixed(19, "Hartman 3", hartman, {{0, 1}}, -3.8627821478207554,
                {{0.11461434, 0.55564885, 0.85254695}}, hartman3),
          fixed(20, "Hartman 6", hartman, {{0, 1}}, -3.321995171584242,
                {{0.20170762, 0.14678095, 0.47674485, 0.27534239, 0.31165188, 0.65727516}}, hartman6),
          fixed(21, "Shekel 5", shekel, {{0, 10}}, -10.153199679058227,
                {{4.00003715, 4.00013328, 4.00003715, 4.00013328}}, first_wells(5)),
          fixed(22, "Shekel 7", shekel, {{0, 10}}, -10.40294056681866,
                {{4.00057292, 4.00068937, 3.99948971, 3.99960616}}, first_wells(7)),
          fixed(23, "Shekel 10", shekel, {{0, 10}}, -10.536409816692043,
                {{4.00074653, 4.00059293, 3.9996634, 3.9995098}}, wells)};
}

}  // namespace

std::vector<FunctionInfo> classical_functions() {
  std::vector<FunctionInfo> all;
  std::ranges::transform(kNumbered, std::back_inserter(all), scalable);
  std::ranges::move(fixed_functions(), std::back_inserter(all));
  std::ranges::transform(kNamed, std::back_inserter(all), scalable);
  return all;
}

}  // namespace swarmfit
