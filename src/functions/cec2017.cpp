#include "src/functions/cec2017.hpp"

#include <Eigen/LU>

namespace swarmfit {
namespace {

using enum Formula;

constexpr double kReach = 100;

/// A formula on some tenths of the permuted coordinates.
struct Group {
  Formula formula;
  int tenths = 10;
};

struct Blended {
  std::vector<Group> groups;
  double sigma = 0;
  double lambda = 1;
};

struct Definition {
  int number;
  const char* title;
  std::vector<Blended> components;
};

std::vector<Definition> define_all() {
  // clang-format off
  const std::vector<Group> h15{{cigar, 2}, {hgbat, 2}, {rastrigin, 3}, {rosenbrock, 3}};
  const std::vector<Group> h16{{schaffer6, 2}, {hgbat, 2}, {rosenbrock, 3}, {folded_schwefel, 3}};
  const std::vector<Group> h17{{katsuura, 1}, {ackley, 2}, {griewank_rosenbrock, 2}, {folded_schwefel, 2}, {rastrigin, 3}};
  const std::vector<Group> h18{{elliptic, 2}, {ackley, 2}, {rastrigin, 2}, {hgbat, 2}, {discus, 2}};
  const std::vector<Group> h19{{cigar, 2}, {rastrigin, 2}, {griewank_rosenbrock, 2}, {weierstrass, 2}, {schaffer6, 2}};
  const auto of = [](Formula formula, double sigma = 0, double lambda = 1) { return Blended{{{formula}}, sigma, lambda}; };
  const auto hybrid = [](const std::vector<Group>& groups) { return std::vector<Blended>{{groups}}; };
  return {
      {1, "Bent Cigar", {of(cigar)}},
      {3, "Zakharov", {of(zakharov)}},
      {4, "Rosenbrock", {of(rosenbrock)}},
      {5, "Rastrigin", {of(rastrigin)}},
      {6, "Schaffer F7", {of(schaffer7)}},
      {7, "Lunacek bi-Rastrigin", {of(lunacek_ripples)}},
      {8, "Non-continuous Rastrigin", {of(rastrigin)}},  // The code's rounding has no effect.
      {9, "Levy", {of(levy)}},
      {10, "Schwefel", {of(folded_schwefel)}},
      {11, "Hybrid 1", hybrid({{zakharov, 2}, {rosenbrock, 4}, {rastrigin, 4}})},
      {12, "Hybrid 2", hybrid({{elliptic, 3}, {folded_schwefel, 3}, {cigar, 4}})},
      {13, "Hybrid 3", hybrid({{cigar, 3}, {rosenbrock, 3}, {lunacek_ripples, 4}})},
      {14, "Hybrid 4", hybrid({{elliptic, 2}, {ackley, 2}, {schaffer7, 2}, {rastrigin, 4}})},
      {15, "Hybrid 5", hybrid(h15)},
      {16, "Hybrid 6", hybrid(h16)},
      {17, "Hybrid 7", hybrid(h17)},
      {18, "Hybrid 8", hybrid(h18)},
      {19, "Hybrid 9", hybrid(h19)},
      {20, "Hybrid 10", hybrid({{hgbat, 1}, {katsuura, 1}, {ackley, 2}, {rastrigin, 2}, {folded_schwefel, 2}, {schaffer7, 2}})},
      {21, "Composition 1", {of(rosenbrock, 10), of(elliptic, 20, 1e-6), of(rastrigin, 30)}},
      {22, "Composition 2", {of(rastrigin, 10), of(griewank, 20, 10), of(folded_schwefel, 30)}},
      {23, "Composition 3", {of(rosenbrock, 10), of(ackley, 20, 10), of(folded_schwefel, 30), of(rastrigin, 40)}},
      {24, "Composition 4", {of(ackley, 10, 10), of(elliptic, 20, 1e-6), of(griewank, 30, 10), of(rastrigin, 40)}},
      {25, "Composition 5", {of(rastrigin, 10, 10), of(happycat, 20), of(ackley, 30, 10), of(discus, 40, 1e-6),
                             of(rosenbrock, 50)}},
      {26, "Composition 6", {of(schaffer6, 10, 5e-4), of(folded_schwefel, 20), of(griewank, 20, 10), of(rosenbrock, 30),
                             of(rastrigin, 40, 10)}},
      {27, "Composition 7", {of(hgbat, 10, 10), of(rastrigin, 20, 10), of(folded_schwefel, 30, 2.5), of(cigar, 40, 1e-26),
                             of(elliptic, 50, 1e-6), of(schaffer6, 60, 5e-4)}},
      {28, "Composition 8", {of(ackley, 10, 10), of(griewank, 20, 10), of(discus, 30, 1e-6), of(rosenbrock, 40),
                             of(happycat, 50), of(schaffer6, 60, 5e-4)}},
      {29, "Composition 9", {{h15, 10}, {h16, 30}, {h17, 50}}},
      {30, "Composition 10", {{h15, 10}, {h18, 30}, {h19, 50}}}};
  // clang-format on
}

const std::vector<Definition>& definitions() {
  static const std::vector<Definition> kDefinitions = define_all();
  return kDefinitions;
}

std::vector<int> dims_of(int number) {
  if (number <= 10 || (number >= 23 && number <= 28)) return {2, 10, 20, 30, 50, 100};
  if (number >= 20 && number <= 22) return {10, 20, 30, 50, 100};
  return {10, 30, 50, 100};
}

CecCase case_of(const Definition& function, int dim) {
  return {function.number, dim, static_cast<int>(function.components.size()),
          function.components.front().groups.size() > 1};
}

/// A formula reads scale x coordinate - centre.
struct Placement {
  double scale = 1;
  double centre = 0;
};

Placement placement_of(Formula formula) {
  // clang-format off
  switch (formula) {
    case rosenbrock: return {0.02048, -1};
    case rastrigin: return {0.0512};
    case folded_schwefel: return {10, -420.9687462275036};
    case weierstrass: return {0.005};
    case griewank: return {6};
    case katsuura: return {0.05};
    case happycat: case hgbat: return {0.05, 1};
    case griewank_rosenbrock: return {0.05, -1};
    default: return {};
  }
  // clang-format on
}

/// Lunacek's coordinates are turned by the signs at the start of the shift, also within a hybrid.
double lunacek_scale(const CecFrame& frame, std::size_t i) { return frame.shift[i] < 0 ? -0.2 : 0.2; }

/// Its bowls come before the rotation, so they get a diagonal of their own.
ComponentRecipe whole_lunacek(const CecFrame& frame) {
  const auto dim = static_cast<int>(frame.shift.size());
  ComponentRecipe recipe{{{lunacek_ripples, 0, dim}, {lunacek_bowls, dim, dim}}, frame.shift, frame.matrix};
  for (int j = 0; j < dim; ++j) {
    for (int i = 0; i < dim; ++i) recipe.matrix[i][j] *= lunacek_scale(frame, j);
    recipe.matrix.emplace_back(dim)[j] = lunacek_scale(frame, j);
  }
  recipe.centre.resize(recipe.matrix.size());
  return recipe;
}

/// Folds the permutation and the formulas' scales into the matrix.
ComponentRecipe recipe_of(const Blended& component, const CecFrame& frame) {
  const auto dim = static_cast<int>(frame.shift.size());
  // The code rotates F6's point, and then reads the unrotated one.
  if (component.groups.front().formula == schaffer7) return {{{schaffer7, 0, dim}}, frame.shift};
  if (component.groups.front().formula == lunacek_ripples) return whole_lunacek(frame);
  ComponentRecipe recipe{.shift = frame.shift, .sigma = component.sigma, .lambda = component.lambda};
  for (const Group& group : component.groups) {
    const auto first = static_cast<int>(recipe.matrix.size());
    const int count = group.tenths * dim / 10;
    recipe.terms.push_back({group.formula, first, count});
    if (group.formula == lunacek_ripples) recipe.terms.push_back({lunacek_bowls, first, count});
    const Placement placement = placement_of(group.formula);
    for (int i = 0; i < count; ++i) {
      // Within a hybrid, the code's Schaffer F7 reads the first coordinates instead of its own.
      const int place = group.formula == schaffer7 ? i : first + i;
      const double scale = group.formula == lunacek_ripples ? lunacek_scale(frame, i) : placement.scale;
      for (double& entry :
           recipe.matrix.emplace_back(frame.matrix[frame.order.empty() ? place : frame.order[place]]))
        entry *= scale;
      recipe.centre.push_back(placement.centre);
    }
  }
  return recipe;
}

/// Levy's minimum is where every rotated coordinate is 1.
std::vector<double> levy_minimiser(const CecFrame& frame) {
  const Eigen::Index dim = std::ssize(frame.shift);
  const Eigen::MatrixXd matrix = Eigen::MatrixXd::NullaryExpr(
      dim, dim, [&](Eigen::Index i, Eigen::Index j) { return frame.matrix[i][j]; });
  const Eigen::VectorXd step = matrix.partialPivLu().solve(Eigen::VectorXd::Ones(dim));
  std::vector<double> minimiser = frame.shift;
  for (Eigen::Index j = 0; j < dim; ++j) minimiser[j] += step[j];
  return minimiser;
}

}  // namespace

Benchmark make_cec2017(int number, const std::vector<CecFrame>& data) {
  const Definition& function = *std::ranges::find(definitions(), number, &Definition::number);
  const std::size_t dim = data.front().shift.size();
  const bool is_levy = function.components.front().groups.front().formula == levy;
  Benchmark made{{std::vector(dim, -kReach), std::vector(dim, kReach), 100.0 * number},
                 100.0 * number,
                 {is_levy ? levy_minimiser(data.front()) : data.front().shift}};
  for (std::size_t c = 0; c < function.components.size(); ++c)
    made.problem.add(recipe_of(function.components[c], data[c]));
  return made;
}

std::vector<FunctionInfo> cec2017_functions() {
  std::vector<FunctionInfo> all;
  for (const Definition& function : definitions()) {
    all.push_back({"cec2017/F" + std::to_string(function.number), function.title, dims_of(function.number),
                   [&function](int dim) {
                     return make_cec2017(function.number, load_cec_data(case_of(function, dim)));
                   }});
  }
  return all;
}

std::vector<CecCase> cec2017_cases() {
  std::vector<CecCase> cases;
  for (const Definition& function : definitions()) {
    for (const int dim : dims_of(function.number)) cases.push_back(case_of(function, dim));
  }
  return cases;
}

}  // namespace swarmfit
