// Every algorithm of the table on every engine.
#include <cmath>

#include "tests/kernels/subjects.hpp"

namespace swarmfit::test {
namespace {

class Algorithm : public EngineTest, public testing::WithParamInterface<std::tuple<std::string, int>> {
 protected:
  void SetUp() override { open(std::get<0>(GetParam())); }
  static int algorithm() { return std::get<1>(GetParam()); }
};

// Thirteen iterations reach every phase of Archimedes and Aquila.
TEST_P(Algorithm, EachStepMatchesTheReference) {
  EXPECT_EQ(
      check_steps(subject(), {.algorithm = algorithm(), .agents = 9, .iterations = 13, .runs = {{3, 2}}}),
      "");
}

TEST_P(Algorithm, StepsMatchWithMoreAgentsThanAWarpAndLongRows) {
  const TrialSetup setup{
      .network = {{9, 11, 2}}, .rows = 3, .algorithm = algorithm(), .agents = 67, .seed = 5};
  EXPECT_EQ(check_steps(subject(), setup), "");
}

// These settings also make the rare branches common: jumps, scouts and a full archive.
TEST_P(Algorithm, StepsMatchWithEveryParameterChanged) {
  const std::map<std::string, double> changes = {{"switch_rate", 0.4},
                                                 {"hunger_floor", 2},
                                                 {"step_scale", 0.3},
                                                 {"c1", 1.5},
                                                 {"c2", 4},
                                                 {"c3", 1},
                                                 {"c4", 0.9},
                                                 {"alpha", 0.7},
                                                 {"delta", 0.3},
                                                 {"mu", 0.45},
                                                 {"first_level", 0.4},
                                                 {"last_level", 0.8},
                                                 {"inertia", 0.9},
                                                 {"inertia_drop", 0.7},
                                                 {"pull", 2},
                                                 {"speed_limit", 0.3},
                                                 {"limit", 1},
                                                 {"modification_rate", 0.4},
                                                 {"initial_size", 12},
                                                 {"memory_size", 2},
                                                 {"elite_share", 0.5},
                                                 {"archive_rate", 0.5}};
  for (const Parameter& parameter : algorithm_catalog()[algorithm()].parameters) {
    ASSERT_TRUE(changes.contains(parameter.name)) << "add " << parameter.name << " to this test";
  }
  EXPECT_EQ(check_steps(subject(), {.algorithm = algorithm(),
                                    .evaluations = 115,
                                    .parameters = parameters_of(algorithm(), changes),
                                    .seed = 2}),
            "");
}

TEST_P(Algorithm, RunsSpendTheirBudgetsDifferAndScoreTheSameAgain) {
  const TrialSetup setup{
      .shared_rows = false, .algorithm = algorithm(), .evaluations = 61, .runs = {{1, 1}, {1, 2}, {2, 1}}};
  EXPECT_EQ(check_whole_runs(subject(), setup), "");
}

// A low limit makes ABC's runs spend their budgets at different rates.
TEST_P(Algorithm, BatchMatesChangeNothing) {
  const TrialSetup setup{.shared_rows = false,
                         .algorithm = algorithm(),
                         .iterations = 5,
                         .parameters = parameters_of(algorithm(), {{"limit", 1}}),
                         .runs = {{1, 1}, {2, 1}, {5, 1}}};
  EXPECT_EQ(check_batch_mates(subject(), setup), "");
}

TEST_P(Algorithm, WatchingStepByStepChangesNothing) {
  const Trial trial({.algorithm = algorithm(), .iterations = 4});
  EXPECT_TRUE(same_result(trial.run(subject(), true).front().result, trial.run(subject()).front().result));
}

TEST_P(Algorithm, StepsMatchWithAPenalty) {
  const TrialSetup setup{.algorithm = algorithm(), .iterations = 4, .l2 = 0.01F};
  EXPECT_EQ(check_scores(subject(), setup), "");
  EXPECT_EQ(check_steps(subject(), setup), "");
}

TEST_P(Algorithm, RecordsWhenItsBestPointFirstHasTheTargetAccuracy) {
  const Trial trial(
      {.algorithm = algorithm(), .iterations = 12, .runs = {{1, 1}, {2, 1}}, .target_accuracy = 0.8});
  const Trial::Table rows = trial.table({});
  for (const TrialRun& run : trial.run(subject(), true)) {
    double best = INFINITY;
    std::int64_t expected = 0;
    for (const Snapshot& step : run.steps) {
      const auto lowest = std::ranges::min_element(step.losses);
      if (*lowest >= best || expected > 0) continue;
      best = *lowest;
      const std::vector<double>& point = step.proposals[lowest - step.losses.begin()];
      const double errors =
          reference::network_loss({{3, 4, 2}, Activation::logsig, Activation::logsig, Loss::error_rate},
                                  point, rows.inputs, rows.targets);
      if (errors <= 0.2) expected = step.evaluations;
    }
    EXPECT_EQ(run.result.details.reached, expected);
  }
}

// Weights this large overflow a relu network, to infinity or NaN.
TEST_P(Algorithm, OverflowingLossesDoNoHarm) {
  const float bound = 1e15F;
  const Trial trial({.network = {{3, 9, 9, 2}, Activation::relu, Activation::linear},
                     .lower = -bound,
                     .upper = bound,
                     .algorithm = algorithm(),
                     .iterations = 4});
  const TrialRun run = trial.run(subject(), true).front();
  EXPECT_TRUE(std::isinf(run.steps.front().losses.front()));
  EXPECT_EQ(run.result.evaluations, trial.job().search.budget);
  for (const Snapshot& step : run.steps) {
    for (const double loss : step.losses) EXPECT_GE(loss, run.result.best);
    for (const std::vector<double>& point : step.proposals) {
      EXPECT_TRUE(std::ranges::all_of(point, [&](double x) { return std::abs(x) <= bound; }));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(On, Algorithm, testing::Combine(testing::ValuesIn(kEngineNames), every_algorithm()),
                         [](const auto& each) {
                           return std::get<0>(each.param) + "_" + algorithm_name(std::get<1>(each.param));
                         });

}  // namespace
}  // namespace swarmfit::test
