// The one scheme of hybrids, with every population method on every engine.
#include "src/selftest/descent_checks.hpp"
#include "tests/kernels/subjects.hpp"

namespace swarmfit::test {
namespace {

class Hybrids : public EngineTest, public testing::WithParamInterface<std::tuple<std::string, int>> {
 protected:
  void SetUp() override { open(std::get<0>(GetParam())); }

  static TrialSetup with(const std::string& gradient, const HybridRecipe& hybrid) {
    return {.algorithm = std::get<1>(GetParam()),
            .evaluations = 104,
            .gradient = gradient,
            .settings = {{"learning_rate", 0.1}},
            .hybrid = hybrid};
  }

  [[nodiscard]] TrialRun run(const TrialSetup& setup, bool watch = false) const {
    return Trial(setup).run(subject(), watch).front();
  }
};

TEST_P(Hybrids, WithoutGradientWorkAreThePopulationMethod) {
  EXPECT_TRUE(same_result(run(with("sgd", {.steps = 0, .final_share = 0})).result, run(with("", {})).result));
}

TEST_P(Hybrids, KeepWithinTheirBudgetsInEachMode) {
  for (const HybridRecipe& hybrid :
       {HybridRecipe{.sequential = true, .picks = 2, .final_share = 0.5},
        HybridRecipe{.period = 2, .steps = 3, .write_back = WriteBack::fitness},
        HybridRecipe{.period = 2, .steps = 3, .write_back = WriteBack::none, .final_share = 0}}) {
    EXPECT_EQ(check_trained_runs(subject(), with("adam", hybrid)), "");
  }
}

TEST_P(Hybrids, RefinementsStayInTheBoxAndSteerTheSearch) {
  TrialSetup setup = with("rprop", {.period = 2, .steps = 5, .final_share = 0});
  setup.lower = -0.3F;
  setup.upper = 0.4F;
  const TrialRun steered = run(setup, true);
  for (const float weight : steered.result.point) EXPECT_TRUE(weight >= setup.lower && weight <= setup.upper);
  setup.hybrid = {.period = 2, .steps = 5, .write_back = WriteBack::none, .final_share = 0};
  const bool blind = algorithm_catalog()[setup.algorithm].name == "random";
  EXPECT_EQ(steered.steps.back().proposals == run(setup, true).steps.back().proposals, blind);
}

// So large a rate throws every refinement to a corner of the box, where a relu network is at its worst.
TEST_P(Hybrids, ARefinementThatDoesHarmIsDropped) {
  TrialSetup setup = with("sgd", {.period = 2, .picks = 2, .steps = 1, .final_share = 0});
  setup.network = {{3, 2}, Activation::relu, Activation::linear};
  setup.settings["learning_rate"] = 1e6;
  const TrialRun harmed = run(setup, true);
  setup.hybrid = {.period = 2, .picks = 2, .steps = 1, .write_back = WriteBack::none, .final_share = 0};
  EXPECT_GT(harmed.result.details.counts.gradients, 0);
  EXPECT_TRUE(same_result(harmed.result, run(setup).result));
}

INSTANTIATE_TEST_SUITE_P(On, Hybrids, testing::Combine(testing::ValuesIn(kEngineNames), every_algorithm()),
                         [](const auto& each) {
                           return std::get<0>(each.param) + "_" + algorithm_name(std::get<1>(each.param));
                         });

class HybridHalves : public EngineTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override { open(GetParam()); }
};

TEST_P(HybridHalves, EachGradientMethodAndRegulariserServes) {
  for (TrialSetup setup : every_descent(subject().kind)) {
    setup.algorithm = algorithm_named("levy-gwo");
    setup.evaluations = setup.gradient == "lm" || setup.gradient == "br" ? 2000 : 100;
    setup.hybrid = {.period = 2, .picks = 2, .steps = 2, .final_share = 0.3};
    EXPECT_EQ(check_trained_runs(subject(), setup), "")
        << setup.gradient << testing::PrintToString(setup.settings);
  }
}

INSTANTIATE_TEST_SUITE_P(On, HybridHalves, testing::ValuesIn(kEngineNames),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace swarmfit::test
