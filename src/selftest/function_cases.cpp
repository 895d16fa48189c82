#include "src/selftest/function_cases.hpp"

#include <numeric>
#include <random>

#include "src/functions/cec2017.hpp"
#include "src/functions/classical.hpp"

namespace swarmfit {
namespace {

std::vector<CecFrame> made_up_data(const CecCase& wanted) {
  std::mt19937 random(wanted.number);
  const auto draws = [&](double reach) {
    std::vector<double> values(wanted.dim);
    for (double& value : values) value = reach * (2 * uniform_from<double>(random()) - 1);
    return values;
  };
  std::vector<CecFrame> frames(wanted.components);
  for (CecFrame& frame : frames) {
    frame.shift = draws(80);
    for (int row = 0; row < wanted.dim; ++row) {
      frame.matrix.push_back(draws(0.25));
      if (wanted.permutes) frame.order.push_back(wanted.dim - 1 - row);
    }
  }
  return frames;
}

}  // namespace

std::vector<TrialSetup> every_function() {
  // Both are more than a warp's lanes, and no multiple of a vector's.
  constexpr int kClassicalDim = 37;
  constexpr int kCecDim = 50;
  std::vector<TrialSetup> cases;
  const auto add = [&](const std::string& name, FunctionProblem function) {
    function.noisy = false;
    cases.push_back({.algorithm = algorithm_named("random"),
                     .agents = 11,
                     .iterations = 1,
                     .function = std::move(function),
                     .function_name = name});
  };
  for (const FunctionInfo& each : classical_functions()) add(each.label(), each.make(kClassicalDim).problem);
  for (const CecCase& each : cec2017_cases()) {
    if (each.dim == kCecDim)
      add(find_functions("cec2017/F" + std::to_string(each.number)).front()->label(),
          make_cec2017(each.number, made_up_data(each)).problem);
  }
  return cases;
}

TrialSetup on_rastrigin(int dim, TrialSetup setup) {
  setup.function_name = "rastrigin";
  FunctionProblem& function =
      setup.function.emplace(find_functions(setup.function_name).front()->make(dim).problem);
  std::ranges::fill(function.lower, setup.lower);
  std::ranges::fill(function.upper, setup.upper);
  return setup;
}

}  // namespace swarmfit
