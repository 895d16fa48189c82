// Whole runs of the gradient methods, on every engine.
#include <gmock/gmock.h>

#include "src/selftest/descent_checks.hpp"
#include "tests/kernels/subjects.hpp"

namespace swarmfit::test {
namespace {

class Descents : public EngineTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override { open(GetParam()); }
  [[nodiscard]] RunResult run(const TrialSetup& setup) const {
    return Trial(setup).run(subject()).front().result;
  }
};

TEST_P(Descents, KeepWithinTheirBudgetsAndScoreTheSameAgain) {
  for (TrialSetup setup : every_descent(subject().kind)) {
    setup.evaluations = setup.gradient == "lm" || setup.gradient == "br" ? 1500 : 61;
    setup.rows = 41;
    setup.settings["learning_rate"] = 0.05;
    EXPECT_EQ(check_trained_runs(subject(), setup), "")
        << setup.gradient << testing::PrintToString(setup.settings);
  }
}

// Wider than a vector, with more rows than one chunk, in runs of two sizes.
TEST_P(Descents, StepsMatchTheReferenceOnLargerTables) {
  for (const double batch : {0, 1100}) {
    const TrialSetup setup{
        .network = {{2, 17, 2}, Activation::tanh, Activation::softmax, Loss::cross_entropy},
        .rows = 1300,
        .shared_rows = false,
        .runs = {{1, 1}, {2, 1}},
        .gradient = "sgd",
        .settings = {{"learning_rate", 0.3}, {"batch", batch == 0 ? 1e9 : batch}, {"dropout", 0.1}}};
    EXPECT_EQ(check_descent(subject(), setup), "");
  }
}

TEST_P(Descents, StepsMatchTheReferenceWithoutAHiddenLayer) {
  for (TrialSetup setup : every_descent(subject().kind)) {
    setup.network.widths = {3, 2};
    setup.settings["learning_rate"] = 0.02;
    if (setup.gradient == "lbfgs" || setup.settings.contains("batch_norm")) continue;
    EXPECT_EQ(check_descent(subject(), setup), "")
        << setup.gradient << testing::PrintToString(setup.settings);
  }
}

TEST_P(Descents, ATunedRateIsRecordedAndItsTrialsAreCharged) {
  TrialSetup setup{.iterations = 20, .gradient = "sgd"};
  const RunResult tuned = run(setup);
  setup.settings["learning_rate"] = tuned.details.learning_rate;
  const RunResult given = run(setup);
  EXPECT_EQ(tuned.point, given.point);
  EXPECT_EQ(given.evaluations, 1 + 20 * 3 + 1);
  EXPECT_GE(tuned.evaluations, given.evaluations + 7L * (20 * 3 + 1));
  // Trials as long as the run find the best rate of the ladder.
  for (const double rate : {3.0, 0.3, 0.03}) {
    setup.settings["learning_rate"] = rate;
    setup.keeps_last = true;
    EXPECT_GE(run(setup).best, tuned.best);
  }
}

TEST_P(Descents, EarlyStoppingReturnsTheWeightsOfTheLowestValidationLoss) {
  TrialSetup setup{.rows = 12,
                   .shared_rows = false,
                   .iterations = 200,
                   .gradient = "rprop",
                   .settings = {{"max_fail", 3}},
                   .validation_rows = 30};
  const RunResult stopped = run(setup);
  ASSERT_EQ(stopped.details.stop, Stop::validation);
  ASSERT_GT(stopped.details.counts.epochs, 5);
  const Trial::Table rows = Trial(setup).table({}, true);
  const auto validation_loss = [&](const RunResult& result) {
    return reference::network_loss(setup.network, {result.point.begin(), result.point.end()}, rows.inputs,
                                   rows.targets);
  };
  setup.keeps_last = true;
  setup.iterations = stopped.details.counts.epochs - 3;
  EXPECT_EQ(run(setup).point, stopped.point);
  for (const int more : {-2, -1, 1, 3}) {
    setup.iterations = stopped.details.counts.epochs - 3 + more;
    EXPECT_GT(validation_loss(run(setup)), validation_loss(stopped));
  }
}

TEST_P(Descents, StopAtTheirGoal) {
  const RunResult result = run({.iterations = 200, .gradient = "rprop", .settings = {{"goal", 0.05}}});
  EXPECT_EQ(result.details.stop, Stop::goal);
  EXPECT_LE(result.best, 0.05);
  EXPECT_GT(run({.iterations = result.details.counts.epochs - 1, .gradient = "rprop"}).best, 0.05);
}

TEST_P(Descents, RecordWhenTheyFirstHaveTheTargetAccuracy) {
  TrialSetup setup{.iterations = 30, .gradient = "rprop", .keeps_last = true, .target_accuracy = 1};
  const std::int64_t reached = run(setup).details.reached;
  const Trial::Table rows = Trial(setup).table({});
  const auto errors_after = [&](std::int64_t epochs) {
    setup.iterations = epochs;
    const std::vector<float> point = run(setup).point;
    return reference::network_loss({{3, 4, 2}, Activation::logsig, Activation::logsig, Loss::error_rate},
                                   {point.begin(), point.end()}, rows.inputs, rows.targets);
  };
  // The weights are scored by the next epoch's gradient.
  ASSERT_GT(reached, 6);
  EXPECT_EQ(errors_after(reached / 3 - 1), 0);
  EXPECT_GT(errors_after(reached / 3 - 2), 0);
}

TEST_P(Descents, ADivergedRunKeepsItsBestWeights) {
  const Trial trial({.network = {{3, 4, 2}, Activation::relu, Activation::linear},
                     .iterations = 500,
                     .gradient = "sgd",
                     .settings = {{"learning_rate", 1e6}}});
  const RunResult result = trial.run(subject()).front().result;
  EXPECT_EQ(result.details.stop, Stop::diverged);
  EXPECT_LT(result.details.counts.epochs, 500);
  EXPECT_EQ(loss_fault(trial, result), "");
}

INSTANTIATE_TEST_SUITE_P(On, Descents, testing::ValuesIn(kEngineNames),
                         [](const auto& each) { return each.param; });

RunResult on_cpu(const TrialSetup& setup, const InstructionSet& code = chosen_instruction_set(),
                 int threads = 1) {
  CpuEngine engine(code, threads, kPlentyOfMemory);
  return Trial(setup).run({engine, EngineKind::cpu}).front().result;
}

TEST(CpuDescents, AreTheSameOnAvx2AsOnAvx512) {
  const InstructionSet* wide = find_instruction_set("avx512");
  if (wide == nullptr) GTEST_SKIP() << "this processor lacks AVX-512";
  for (TrialSetup setup : every_descent(EngineKind::cpu)) {
    setup.network.widths = {5, 19, 9, 3};
    setup.iterations = 3;
    for (const int rows : {23, 251}) {
      setup.rows = rows;
      EXPECT_TRUE(same_result(on_cpu(setup, *wide), on_cpu(setup, *find_instruction_set("avx2"))))
          << setup.gradient;
    }
  }
}

TEST(CpuDescents, AreTheSameWhateverTheThreads) {
  const TrialSetup large[] = {
      {.network = {{300, 130, 70, 2}},
       .rows = 300,
       .gradient = "dni",
       .settings = {{"learning_rate", 0.01}, {"batch", 200}, {"dropout", 0.1}, {"batch_norm", 1}}},
      {.network = {{20, 15, 2}}, .rows = 300, .gradient = "br"},
      {.network = {{30, 25, 2}}, .rows = 150, .gradient = "lm"}};
  for (const TrialSetup& setup : large)
    EXPECT_TRUE(same_result(on_cpu(setup), on_cpu(setup, chosen_instruction_set(), 3))) << setup.gradient;
}

// The reference always solves by weights. With 11 rows, the engine solves by residuals.
TEST(Solvers, MatchTheReferenceByWeightsAndByResiduals) {
  CpuEngine engine(chosen_instruction_set(), 1, kPlentyOfMemory);
  for (const reference::NetworkShape& network : every_objective({3, 9, 3})) {
    if (network.loss != Loss::mse && network.loss != Loss::row_sse) continue;
    for (const int rows : {11, 250}) {
      TrialSetup setup{.network = network, .rows = rows, .iterations = 3, .gradient = "lm", .l2 = 0.001F};
      EXPECT_EQ(check_descent({engine, EngineKind::cpu}, setup), "");
    }
  }
}

// Enough pairs of inputs and of units to be taken in several groups.
TEST(Solvers, MatchTheReferenceOnWideLayers) {
  CpuEngine engine(chosen_instruction_set(), 1, kPlentyOfMemory);
  for (const std::vector<int>& widths : {std::vector{21, 2, 22, 2}, std::vector{19, 19}}) {
    for (const char* method : {"lm", "br"})
      EXPECT_EQ(
          check_descent({engine, EngineKind::cpu},
                        {.network = {widths}, .rows = widths.size() == 2 ? 23 : 250, .gradient = method}),
          "");
  }
}

// Without a hidden layer, lm's answer is that of least squares.
TEST(Solvers, LbfgsAndLmFindTheOneMinimumOfAConvexProblem) {
  TrialSetup setup{.network = {{6, 3}, Activation::logsig, Activation::linear},
                   .rows = 40,
                   .iterations = 200,
                   .gradient = "lm",
                   .l2 = 0.01F};
  const RunResult exact = on_cpu(setup);
  const std::function loss = Trial(setup).reference_loss(RunId{});
  for (std::size_t j = 0; j < exact.point.size(); ++j) {
    for (const double step : {-2e-3, 2e-3}) {
      std::vector<double> moved(exact.point.begin(), exact.point.end());
      moved[j] += step;
      EXPECT_GT(loss(moved), loss({exact.point.begin(), exact.point.end()}));
    }
  }
  setup.gradient = "lbfgs";
  const RunResult found = on_cpu(setup);
  EXPECT_THAT(found.point, testing::Pointwise(testing::FloatNear(2e-3F), exact.point));
  EXPECT_LT(found.details.counts.epochs, 60);
}

// 20,000 evaluations buy at most 155 epochs of lm on 150 rows of a 4-9-3 network: 121 for the Jacobian,
// and 7.25 a try.
TEST(Solvers, LmIsChargedForItsJacobiansAndTries) {
  const RunResult result = on_cpu({.network = {{4, 9, 3}}, .rows = 150, .iterations = 8, .gradient = "lm"});
  const Counts& counts = result.details.counts;
  EXPECT_EQ(counts.jacobians, 8);
  EXPECT_EQ(result.evaluations, std::ceil(1 + 121 * 8 + 7.25 * static_cast<double>(counts.losses - 1)));
}

}  // namespace
}  // namespace swarmfit::test
