// What the driver adds for functions: noise, a goal, and marks at exact evaluations.
#include <set>

#include "src/functions/catalog.hpp"
#include "src/selftest/function_cases.hpp"
#include "tests/kernels/subjects.hpp"

namespace swarmfit::test {
namespace {

class FunctionRuns : public EngineTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override { open(GetParam()); }
};

TEST_P(FunctionRuns, NoiseIsANewUniformForEachEvaluation) {
  const Trial trial({.algorithm = algorithm_named("random"),
                     .agents = 20,
                     .iterations = 9,
                     .function = find_functions("classical/F7").front()->make(3).problem});
  std::set<double> draws;
  double sum = 0;
  for (const TrialRun run = trial.run(subject(), true).front(); const Snapshot& step : run.steps) {
    for (std::size_t i = 0; i < step.losses.size(); ++i) {
      const std::vector<double>& x = step.proposals[i];
      const double draw =
          step.losses[i] - (std::pow(x[0], 4) + 2 * std::pow(x[1], 4) + 3 * std::pow(x[2], 4));
      draws.insert(std::round(draw * 1e9));
      sum += draw;
    }
  }
  EXPECT_EQ(draws.size(), 200);
  EXPECT_GE(*draws.begin(), 0);
  EXPECT_LE(*draws.rbegin(), 1e9);
  EXPECT_NEAR(sum / 200, 0.5, 0.07);
}

TEST_P(FunctionRuns, MarksHaveTheBestAfterExactlyThatManyEvaluations) {
  for (const int step : {3, 7, 20}) {
    Trial trial(on_rastrigin(6, {.algorithm = algorithm_named("lshade"), .agents = 9, .evaluations = 101}));
    trial.search().mark_step = step;
    trial.search().curve_points = 101 / step + 1;
    const TrialRun run = trial.run(subject(), true).front();
    std::vector<CurvePoint> expected;
    CurvePoint now{0, INFINITY};
    for (const Snapshot& batch : run.steps) {
      for (const double loss : batch.losses) {
        now = {now.evaluations + 1, std::min(now.best, loss)};
        if (now.evaluations % step == 0 || now.evaluations == 101) expected.push_back(now);
      }
    }
    EXPECT_EQ(run.result.curve, expected);
  }
}

TEST_P(FunctionRuns, EachEndsWithTheBatchThatMeetsTheGoal) {
  constexpr double kGoal = 4;
  for (const char* algorithm : {"pso", "abc"}) {
    Trial trial(on_rastrigin(
        2, {.algorithm = algorithm_named(algorithm), .iterations = 18, .runs = {{1, 1}, {2, 1}, {3, 1}}}));
    const std::vector<TrialRun> whole = trial.run(subject(), true);
    trial.search().goal = kGoal;
    const std::vector<TrialRun> cut = trial.run(subject());
    for (std::size_t k = 0; k < cut.size(); ++k) {
      const RunResult& result = cut[k].result;
      const auto met =
          std::ranges::find_if(whole[k].result.curve, [&](CurvePoint point) { return point.best < kGoal; });
      ASSERT_NE(met, whole[k].result.curve.end());
      EXPECT_LT(result.best, kGoal);
      EXPECT_LE(result.evaluations, met->evaluations);
      EXPECT_EQ(result.details.stop, Stop::goal);
      EXPECT_EQ(result.curve.back(), (CurvePoint{result.evaluations, result.best}));
      EXPECT_EQ(loss_fault(trial, result), "");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(On, FunctionRuns, testing::ValuesIn(kEngineNames),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace swarmfit::test
