#include "src/selftest/descent_checks.hpp"

#include <fmt/core.h>

#include <cmath>

#include "kernels/descent/costs.hpp"
#include "src/reference/descent.hpp"
#include "src/selftest/checks.hpp"

namespace swarmfit {
namespace {

// Float32 rounding over a few epochs, as a share of the furthest move. A wrong formula misses by far more.
constexpr double kWeightTolerance = 1e-3;

reference::DescentSetup reference_setup(const Trial& trial, const TrialSetup& setup, RunId id) {
  const Trial::Table rows = trial.table(id);
  reference::DescentSetup made{
      .method = setup.gradient,
      .network = setup.network,
      .inputs = rows.inputs,
      .targets = rows.targets,
      .start = reference::starting_weights(setup.network, rows.inputs, trial.job().descent.nguyen_widrow,
                                           setup.seed, id.run, id.fold),
      .l2 = setup.l2,
      .epochs = static_cast<int>(setup.iterations),
      .seed = setup.seed,
      .run = id.run,
      .fold = id.fold};
  for (const DescentParameter& each : find_gradient_method(setup.gradient)->parameters)
    made.parameters[each.name] =
        setup.settings.contains(each.name) ? setup.settings.at(each.name) : each.standard;
  return made;
}

std::string weights_fault(const RunResult& result, const reference::DescentSetup& setup) {
  const std::vector<double> expected = reference::descend(setup);
  double furthest = 0;
  for (std::size_t j = 0; j < expected.size(); ++j)
    furthest = std::max(furthest, std::abs(expected[j] - setup.start[j]));
  for (std::size_t j = 0; j < expected.size(); ++j) {
    if (std::abs(result.point[j] - expected[j]) <= kWeightTolerance * furthest + 1e-6) continue;
    return fmt::format("run {}, weight {}: {} where the reference has {}", setup.run, j + 1, result.point[j],
                       expected[j]);
  }
  return {};
}

std::string account_fault(const Job& job, const RunResult& result) {
  const Counts& counts = result.details.counts;
  if (job.order.epochs == kUnlimited && result.evaluations > job.budget())
    return fmt::format("{} evaluations on a budget of {}", result.evaluations, job.budget());
  if (counts.gradients + counts.jacobians == 0) return "no gradient was taken";
  // Other steps' costs depend on their rows, or on how often they are retried.
  if (job.descent.batch > 0 || job.descent.needs_jacobian() || job.descent.batch_norm > 0) return {};
  const double each = descent_costs(job.descent, job.problem->network, job.descent_rows()).epoch;
  const double counted = static_cast<double>(counts.losses) + each * static_cast<double>(counts.gradients);
  // A hybrid rounds each refinement's charge up.
  const double rounding = job.searches() ? static_cast<double>(job.search.iterations) : 0;
  const auto charged = static_cast<double>(result.evaluations);
  if (charged >= counted - 1e-3 && charged < counted + 1 + (each == kGradientCost ? 0 : rounding)) return {};
  return fmt::format("{} evaluations were charged for work worth {}", charged, counted);
}

}  // namespace

std::string check_descent(const Subject& subject, const TrialSetup& setup) {
  TrialSetup last = setup;
  last.keeps_last = true;
  const Trial trial(last);
  for (const TrialRun& run : trial.run(subject)) {
    std::string fault = weights_fault(run.result, reference_setup(trial, setup, run.result.id));
    if (fault.empty()) fault = loss_fault(trial, run.result);
    if (!fault.empty()) return fault;
  }
  return {};
}

std::string check_trained_runs(const Subject& subject, const TrialSetup& setup) {
  const Trial trial(setup);
  for (const TrialRun& run : trial.run(subject)) {
    const RunResult& result = run.result;
    for (const std::string& fault :
         {account_fault(trial.job(), result), curve_fault(trial.job(), result), loss_fault(trial, result)}) {
      if (!fault.empty()) return fault;
    }
    if (result.best >= result.curve.front().best) return "the loss did not fall";
  }
  return {};
}

std::vector<TrialSetup> every_descent(EngineKind kind) {
  const std::map<std::string, double> regularisers[] = {{},
                                                        {{"composite", 0.5}},
                                                        {{"batch", 4}},
                                                        {{"cooldown", 0.75}},
                                                        {{"dropout", 0.3}},
                                                        {{"batch_norm", 1}},
                                                        {{"batch", 5}, {"dropout", 0.2}, {"batch_norm", 1}}};
  std::vector<TrialSetup> cases;
  for (const GradientMethod& method : gradient_methods()) {
    if (method.fixed.solves_on_cpu() && kind != EngineKind::cpu) continue;
    const auto takes = [&](const auto& setting) {
      return std::ranges::any_of(method.parameters,
                                 [&](const Parameter& each) { return setting.first == each.name; });
    };
    for (const std::map<std::string, double>& settings : regularisers) {
      if (!std::ranges::all_of(settings, takes)) continue;
      cases.push_back({.network = {{3, 5, 4, 2}},
                       .iterations = 4,
                       .gradient = std::string(method.name),
                       .settings = settings,
                       .l2 = method.fixed.rule == Rule::br ? 0 : 0.002F});
    }
  }
  return cases;
}

}  // namespace swarmfit
