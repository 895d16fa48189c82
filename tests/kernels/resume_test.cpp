// Runs that are saved and taken up again, on every engine.
#include "src/selftest/descent_checks.hpp"
#include "src/selftest/function_cases.hpp"
#include "src/selftest/resume_check.hpp"
#include "tests/kernels/subjects.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

const std::vector<RunId> kRuns{{1, 1}, {2, 1}};

class Resumes : public EngineTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override { open(GetParam()); }
};

TEST_P(Resumes, EveryPopulationMethod) {
  for (int algorithm = 0; algorithm < std::ssize(algorithm_catalog()); ++algorithm) {
    const TrialSetup setup{.shared_rows = false, .algorithm = algorithm, .evaluations = 70, .runs = kRuns};
    EXPECT_EQ(check_resumes(subject(), setup), "") << algorithm_name(algorithm);
    EXPECT_EQ(check_resumes(subject(), on_rastrigin(5, setup)), "") << algorithm_name(algorithm);
  }
}

TEST_P(Resumes, EveryGradientMethod) {
  for (TrialSetup setup : every_descent(subject().kind)) {
    if (!setup.settings.empty() && (setup.settings.size() < 3 || setup.gradient != "adam")) continue;
    setup.settings["learning_rate"] = 0.05;
    setup.iterations = 12;
    EXPECT_EQ(check_resumes(subject(), setup), "") << setup.gradient;
  }
}

TEST_P(Resumes, RateTrialsAloneAndAtTheEndOfAHybrid) {
  TrialSetup setup{
      .shared_rows = false, .evaluations = 420, .runs = kRuns, .gradient = "sgd", .settings = {}};
  setup.network = {{2, 2}};
  EXPECT_EQ(check_resumes(subject(), setup), "");
  setup.evaluations = 480;
  setup.hybrid = {.sequential = true, .picks = 2, .final_share = 0.9};
  EXPECT_EQ(check_resumes(subject(), setup), "");
}

TEST_P(Resumes, AHybridWhoseSynthesisersCarryOn) {
  EXPECT_EQ(check_resumes(subject(), {.algorithm = algorithm_named("levy-gwo"),
                                      .evaluations = 160,
                                      .runs = kRuns,
                                      .gradient = "dni",
                                      .settings = {{"learning_rate", 0.05}, {"batch", 4}},
                                      .hybrid = HybridRecipe{.period = 3, .picks = 2, .steps = 2}}),
            "");
}

TEST_P(Resumes, ASampledSearchFromAWarmStart) {
  EXPECT_EQ(check_resumes(subject(), {.network = {{1, 2}},
                                      .rows = 30,
                                      .algorithm = algorithm_named("pso"),
                                      .evaluations = 90,
                                      .runs = kRuns,
                                      .sample = 8,
                                      .start = {1, -1, 0.5F, 0}}),
            "");
}

TEST(RunState, Version1StillGoesOn) {
  CpuEngine engine(chosen_instruction_set(), 1, kPlentyOfMemory);
  const Trial trial({.network = {{1, 2}},
                     .algorithm = algorithm_named("pso"),
                     .agents = 4,
                     .evaluations = 100,
                     .gradient = "lbfgs",
                     .hybrid = HybridRecipe{.period = 2, .steps = 1}});
  const std::string sample = read_file(project_file("tests/samples/run-state-1.bin"));
  const std::span bytes = std::as_bytes(std::span(sample));
  Interrupter saved;
  saved.states[{1, 1}].assign(bytes.begin(), bytes.end());
  saved.saves_left = INT_MAX;
  const TrialRun run = trial.run({engine, EngineKind::cpu}, true, &saved).front();
  EXPECT_GT(run.steps.front().evaluations, 12);
  EXPECT_EQ(loss_fault(trial, run.result), "");
  EXPECT_EQ(curve_fault(trial.job(), run.result), "");
}

INSTANTIATE_TEST_SUITE_P(On, Resumes, testing::ValuesIn(kEngineNames),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace swarmfit::test
