#include "src/selftest/suite.hpp"

#include <fmt/format.h>

#include "kernels/algorithms/catalog.hpp"
#include "kernels/cpu/cpu_engine.hpp"
#include "kernels/cuda/gpu_engine.hpp"
#include "src/model/choices.hpp"
#include "src/selftest/checks.hpp"
#include "src/selftest/descent_checks.hpp"
#include "src/selftest/function_cases.hpp"
#include "src/selftest/resume_check.hpp"
#include "src/support/machine.hpp"

namespace swarmfit {
namespace {

using Check = std::string (*)(const Subject&, const TrialSetup&);

std::string describe(const TrialSetup& setup) {
  const reference::NetworkShape& network = setup.network;
  std::string method = setup.gradient;
  if (method.empty() || setup.hybrid)
    method = fmt::format("{}{}{}, {} agents", algorithm_catalog()[setup.algorithm].name,
                         setup.hybrid ? "+" : "", method, setup.agents);
  for (const auto& [name, value] : setup.settings) method += fmt::format(", {} {}", name, value);
  if (setup.function) return method + ", " + setup.function_name;
  return fmt::format("{}, {} {} {} {}, {} rows", method, fmt::join(network.widths, "-"),
                     name_of(kActivations, network.hidden), name_of(kOutputs, network.output),
                     name_of(kLosses, network.loss), setup.rows);
}

std::vector<TrialSetup> score_cases() {
  struct Size {
    std::vector<int> widths;
    int rows;
    int agents;
  };
  const Size sizes[] = {{{1, 2}, 2, 4},
                        {{4, 9, 3}, 150, 40},
                        {{7, 5, 6, 1, 4}, 33, 33},
                        {{2, 3, 2}, 2401, 5},
                        {{67, 21, 10}, 83, 7}};
  const TrialSetup sampling{
      .lower = -1, .upper = 1, .algorithm = algorithm_named("random"), .agents = 5, .iterations = 1};
  std::vector<TrialSetup> cases;
  for (const reference::NetworkShape& network : every_objective({3, 5, 3}))
    cases.emplace_back(sampling).network = network;
  for (const Loss loss : {Loss::mse, Loss::cross_entropy, Loss::error_rate})
    cases.emplace_back(sampling).network = {.widths = {3, 5, 4}, .loss = loss, .weighted = true};
  for (const Size& size : sizes) {
    for (const bool shared : {true, false}) {
      TrialSetup& setup = cases.emplace_back(sampling);
      setup.network.widths = size.widths;
      setup.rows = size.rows;
      setup.agents = size.agents;
      setup.shared_rows = shared;
      setup.runs = {{1, 1}, {2, 1}};
    }
  }
  return cases;
}

std::vector<TrialSetup> for_each_algorithm(const std::vector<TrialSetup>& setups) {
  std::vector<TrialSetup> cases;
  for (int algorithm = 0; algorithm < std::ssize(algorithm_catalog()); ++algorithm) {
    for (const TrialSetup& setup : setups) cases.emplace_back(setup).algorithm = algorithm;
  }
  return cases;
}

/// One step of plain descent is the gradient itself.
std::vector<TrialSetup> gradient_cases() {
  std::vector<TrialSetup> cases = score_cases();
  std::erase_if(cases, [](const TrialSetup& setup) {
    return counts_classes(setup.network.loss) || setup.network.weighted;
  });
  for (TrialSetup& setup : cases) {
    setup.gradient = "sgd";
    setup.settings = {{"learning_rate", 1}, {"batch", 1e9}};
  }
  return cases;
}

std::vector<TrialSetup> descent_cases(EngineKind kind) {
  std::vector<TrialSetup> cases = every_descent(kind);
  // No two implementations of a line search take the same steps.
  std::erase_if(cases, [](const TrialSetup& setup) { return setup.gradient == "lbfgs"; });
  // Normalisation makes some gradients pure rounding, which the usual epsilon would blow up into whole steps.
  for (TrialSetup& setup : cases) setup.settings.insert({{"learning_rate", 0.02}, {"epsilon", 1e-5}});
  return cases;
}

std::vector<TrialSetup> hybrid_cases(const std::vector<RunId>& runs) {
  return for_each_algorithm({{.shared_rows = false,
                              .evaluations = 120,
                              .runs = runs,
                              .gradient = "rprop",
                              .hybrid = HybridRecipe{.period = 3, .picks = 2, .steps = 2},
                              .l2 = 0.002F}});
}

}  // namespace

void check_engine(const std::string& name, const Subject& subject,
                  const std::function<void(const CheckResult&)>& report) {
  const auto run = [&](const char* title, Check check, const std::vector<TrialSetup>& cases) {
    CheckResult result{name, title, static_cast<int>(cases.size()), {}};
    for (const TrialSetup& setup : cases) {
      try {
        result.fault = check(subject, setup);
      } catch (const std::exception& failure) {
        result.fault = failure.what();
      }
      if (result.fault.empty()) continue;
      result.fault += fmt::format(" ({})", describe(setup));
      break;
    }
    report(result);
  };
  const std::vector<RunId> three_runs{{1, 1}, {1, 2}, {2, 1}};
  run("random words", check_random_words,
      {{.network = {{7, 9, 2}}, .agents = 13, .seed = 0xFEDCBA98, .runs = {{1, 1}, {70000, 3}}}});
  run("scores", check_scores, score_cases());
  run("steps", check_steps,
      for_each_algorithm(
          {{.agents = 9, .iterations = 13}, {.network = {{9, 11, 2}}, .rows = 3, .agents = 67}}));
  run("whole runs", check_whole_runs,
      for_each_algorithm({{.shared_rows = false, .evaluations = 203, .runs = three_runs}}));
  const TrialSetup sampled{.network = {.widths = {3, 4, 2}, .weighted = true},
                           .rows = 40,
                           .shared_rows = false,
                           .evaluations = 32,
                           .runs = {{1, 1}, {2, 1}},
                           .l2 = 0.002F,
                           .sample = 9};
  std::vector<TrialSetup> samples = for_each_algorithm({sampled});
  for (TrialSetup& setup : std::span(samples).subspan(1)) setup.runs.resize(1);
  run("samples", check_samples, samples);
  run("gradients", check_descent, gradient_cases());
  run("descents", check_descent, descent_cases(subject.kind));
  run("hybrids", check_trained_runs, hybrid_cases({{1, 1}, {2, 1}}));
  run("functions", check_scores, every_function());
  run("float64 steps", check_steps, for_each_algorithm({on_rastrigin(13, {.agents = 9, .iterations = 13})}));
  std::vector<TrialSetup> batches =
      for_each_algorithm({{.network = {{4, 9, 3}}, .rows = 37, .iterations = 3, .runs = three_runs},
                          {.shared_rows = false, .iterations = 3, .runs = three_runs}});
  batches.push_back(hybrid_cases(three_runs).front());
  batches.push_back({.shared_rows = false,
                     .runs = three_runs,
                     .gradient = "adam",
                     .settings = {{"batch", 4}},
                     .validation_rows = 5});
  batches.emplace_back(sampled).algorithm = algorithm_named("abc");
  batches.push_back(on_rastrigin(5, {.runs = three_runs}));
  run("batch-mates", check_batch_mates, batches);
  // One of each kind: the algorithms' states are all saved alike.
  batches.erase(batches.begin() + 1, batches.end() - 4);
  run("resumes", check_resumes, batches);
}

std::string selftest(const std::function<void(const CheckResult&)>& report) {
  for (const InstructionSet* code : instruction_sets()) {
    CpuEngine engine(*code, 2, usable_memory());
    check_engine(fmt::format("cpu {}", code->name), {engine, EngineKind::cpu}, report);
  }
  const DeviceList found = find_cuda_devices();
  for (std::size_t k = 0; k < found.devices.size(); ++k) {
    if (const std::string obstacle = found.devices[k]->obstacle(); !obstacle.empty()) {
      report({fmt::format("cuda:{}", k), "start", 1, obstacle});
      continue;
    }
    GpuEngine engine({found.devices[k]});
    check_engine(fmt::format("cuda:{} fused", k), {engine, EngineKind::fused}, report);
    check_engine(fmt::format("cuda:{} gemm", k), {engine, EngineKind::gemm}, report);
  }
  return found.absence;
}

}  // namespace swarmfit
