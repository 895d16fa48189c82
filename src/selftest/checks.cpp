#include "src/selftest/checks.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "kernels/algorithms/catalog.hpp"
#include "kernels/descent/sample.hpp"
#include "src/model/choices.hpp"
#include "src/reference/optimisers.hpp"

namespace swarmfit {
namespace {

// Float32 rounding through a few layers, relative to 1 + the loss.
constexpr double kLossTolerance = 1e-5;
// Rounding that has compounded over a dozen moves, as a share of the box. A wrong formula misses by far more.
constexpr double kMoveTolerance = 1e-4;
// Both, in float64.
constexpr double kFunctionTolerance = 1e-10;

std::vector<double> point_of(const RunResult& result) {
  return result.point.empty() ? result.position
                              : std::vector<double>(result.point.begin(), result.point.end());
}

bool in_float64(const Trial& trial) { return trial.job().function != nullptr; }

std::string loss_mismatch(const Trial& trial, RunId id, double found, double expected) {
  if (std::abs(found - expected) <=
      (in_float64(trial) ? kFunctionTolerance : kLossTolerance) * (1 + std::abs(expected)))
    return {};
  return fmt::format("run {}: loss {} where the reference has {}", id.run, found, expected);
}

reference::Setup reference_setup(const Trial& trial, RunId id) {
  const Job& job = trial.job();
  const AlgorithmInfo& algorithm = algorithm_catalog()[job.algorithm];
  reference::Setup setup{std::string(algorithm.name),
                         job.search.dim,
                         trial.setup().lower,
                         trial.setup().upper,
                         job.search.population,
                         job.search.budget,
                         job.search.seed,
                         id.run,
                         id.fold,
                         {},
                         {},
                         in_float64(trial) ? 32 : 24};
  for (std::size_t k = 0; k < algorithm.parameters.size(); ++k) {
    setup.parameters[algorithm.parameters[k].name] = job.search.parameters[k];
  }
  return setup;
}

std::string follow(const Trial& trial, const TrialRun& run, double tolerance) {
  struct Seen {
    const std::vector<double>& point;
    double loss;
  };
  std::map<std::int64_t, Seen> seen;
  for (const Snapshot& step : run.steps) {
    std::int64_t evaluation = step.evaluations - std::ssize(step.losses);
    for (std::size_t i = 0; i < step.losses.size(); ++i)
      seen.emplace(evaluation++, Seen{step.proposals[i], step.losses[i]});
  }

  std::string fault;
  std::int64_t evaluations = 0;
  reference::Setup setup = reference_setup(trial, run.result.id);
  setup.objective = [&,
                     loss = trial.reference_loss(run.result.id)](const reference::Point& expected) -> double {
    const auto found = seen.find(evaluations++);
    if (found == seen.end()) return in_float64(trial) ? loss(expected) : static_cast<float>(loss(expected));
    for (std::size_t j = 0; j < expected.size() && fault.empty(); ++j) {
      if (std::abs(found->second.point[j] - expected[j]) <= tolerance * (setup.upper - setup.lower)) continue;
      fault = fmt::format("run {}, evaluation {}, coordinate {}: {} where the reference has {}", setup.run,
                          evaluations, j + 1, found->second.point[j], expected[j]);
    }
    // The engine's own loss, or a near tie would send the two down different paths.
    return found->second.loss;
  };
  const std::vector<reference::Step> steps = reference::trace(setup);
  if (!fault.empty()) return fault;
  if (!std::ranges::equal(steps, run.steps, {}, &reference::Step::evaluations, &Snapshot::evaluations)) {
    return fmt::format("run {}: the steps spend other numbers of evaluations than the reference's",
                       setup.run);
  }
  return loss_mismatch(trial, run.result.id, run.result.best, steps.back().best);
}

std::string follow_all(const Subject& subject, const TrialSetup& setup, double tolerance) {
  const Trial trial(setup);
  for (const TrialRun& run : trial.run(subject, true)) {
    if (std::string fault = follow(trial, run, tolerance); !fault.empty()) return fault;
  }
  return {};
}

std::string result_fault(const Trial& trial, const RunResult& result) {
  const Job& job = trial.job();
  const auto outside = [&](double x) {
    return std::isnan(x) || x < trial.setup().lower || x > trial.setup().upper;
  };
  if (result.evaluations != job.search.budget) {
    return fmt::format("{} evaluations on a budget of {}", result.evaluations, job.search.budget);
  }
  if (std::ranges::any_of(point_of(result), outside)) return "the best point is outside the box";
  const std::string fault = curve_fault(job, result);
  return fault.empty() ? loss_fault(trial, result) : fault;
}

}  // namespace

std::string loss_fault(const Trial& trial, const RunResult& result) {
  return loss_mismatch(trial, result.id, result.best, trial.reference_loss(result.id)(point_of(result)));
}

std::string curve_fault(const Job& job, const RunResult& result) {
  const auto disordered = [](CurvePoint a, CurvePoint b) {
    return b.evaluations <= a.evaluations || b.best > a.best;
  };
  if (result.curve.size() < 2 || std::ssize(result.curve) > job.search.curve_points ||
      result.curve.back() != CurvePoint{result.evaluations, result.best} ||
      std::ranges::adjacent_find(result.curve, disordered) != result.curve.end()) {
    return "the curve does not lead down to the result";
  }
  return {};
}

std::string check_random_words(const Subject& subject, const TrialSetup& setup) {
  // In the unit box, random search proposes its draws unchanged.
  TrialSetup sampling = setup;
  sampling.algorithm = algorithm_named("random");
  sampling.lower = 0;
  sampling.upper = 1;
  return follow_all(subject, sampling, 0);
}

std::string check_scores(const Subject& subject, const TrialSetup& setup) {
  const Trial trial(setup);
  for (const TrialRun& run : trial.run(subject, true)) {
    const auto loss = trial.reference_loss(run.result.id);
    if (run.steps.empty()) return "nothing was scored";
    for (const Snapshot& step : run.steps) {
      for (std::size_t i = 0; i < step.losses.size(); ++i) {
        std::string fault = loss_mismatch(trial, run.result.id, step.losses[i], loss(step.proposals[i]));
        if (!fault.empty()) return fault;
      }
    }
  }
  return {};
}

std::string check_steps(const Subject& subject, const TrialSetup& setup) {
  return follow_all(subject, setup, setup.function ? kFunctionTolerance : kMoveTolerance);
}

std::string check_whole_runs(const Subject& subject, const TrialSetup& setup) {
  const Trial trial(setup);
  const std::vector<TrialRun> runs = trial.run(subject);
  for (std::size_t k = 0; k < runs.size(); ++k) {
    if (std::string fault = result_fault(trial, runs[k].result); !fault.empty()) return fault;
    if (k > 0 && runs[k].result.curve == runs[k - 1].result.curve) return "two runs are the same";
  }
  return {};
}

std::string check_samples(const Subject& subject, const TrialSetup& setup) {
  const Trial trial(setup);
  for (const TrialRun& run : trial.run(subject, true)) {
    const RunResult& result = run.result;
    const Trial::Table table = trial.table(result.id);
    const TableView view{result.id, nullptr, static_cast<int>(table.inputs.size()), 0};
    std::uint32_t turn = 0;
    for (std::size_t k = 0; k < run.steps.size(); ++k) {
      const Snapshot& step = run.steps[k];
      if (k > 0 && step.proposals == run.steps[k - 1].proposals && step.losses != run.steps[k - 1].losses)
        ++turn;
      Trial::Table sample;
      for (int i = 0; i < setup.sample; ++i) {
        const int row = sampled_row(setup.seed, view, turn, i);
        sample.inputs.push_back(table.inputs[row]);
        sample.targets.push_back(table.targets[row]);
      }
      for (std::size_t i = 0; i < step.losses.size(); ++i) {
        std::string fault =
            loss_mismatch(trial, result.id, step.losses[i], trial.reference_loss(sample)(step.proposals[i]));
        if (!fault.empty()) return fault;
      }
    }
    if (turn == 0) return "the sample never changed";
    if (result.evaluations > setup.evaluations || result.evaluations < setup.evaluations * 3 / 4)
      return fmt::format("{} evaluations on a budget of {}", result.evaluations, setup.evaluations);
    for (const std::string& fault : {curve_fault(trial.job(), result), loss_fault(trial, result)}) {
      if (!fault.empty()) return fault;
    }
  }
  return {};
}

std::string check_batch_mates(const Subject& subject, const TrialSetup& setup) {
  const std::vector<TrialRun> together = Trial(setup).run(subject);
  TrialSetup other = setup;
  std::ranges::reverse(other.runs);
  const std::vector<TrialRun> reversed = Trial(other).run(subject);
  for (std::size_t k = 0; k < together.size(); ++k) {
    if (same_result(together[k].result, reversed[together.size() - 1 - k].result)) continue;
    return fmt::format("run {} depends on its place in the batch", setup.runs[k].run);
  }
  other.runs.resize(1);
  const bool same = same_result(together.back().result, Trial(other).run(subject).front().result);
  return same ? "" : fmt::format("run {} comes out differently alone", other.runs.front().run);
}

std::vector<reference::NetworkShape> every_objective(const std::vector<int>& widths) {
  std::vector<reference::NetworkShape> shapes;
  for (const auto& hidden : kActivations) {
    for (const auto& output : kOutputs) {
      for (const auto& loss : kLosses) {
        // A balanced error is a weighted error rate.
        if (suits(loss.value, output.value) && loss.value != Loss::balanced_error)
          shapes.push_back({widths, hidden.value, output.value, loss.value});
      }
    }
  }
  return shapes;
}

}  // namespace swarmfit
