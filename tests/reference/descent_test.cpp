#include "src/reference/descent.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "src/reference/descent_draws.hpp"
#include "tests/reference/problems.hpp"
#include "tests/reference/pytorch_cases.hpp"

namespace swarmfit::reference {
namespace {

// One linear unit whose inputs are all 0, so that the loss is the mean of (bias - target)^2 and steps can be
// worked out on paper.
DescentSetup lone_bias(const std::string& method, const Point& targets, int epochs,
                       std::map<std::string, double> parameters) {
  DescentSetup setup;
  setup.method = method;
  setup.network = {{1, 1}, Activation::tanh, Activation::linear, Loss::mse};
  for (const double target : targets) {
    setup.inputs.push_back({0.0});
    setup.targets.push_back({target});
  }
  setup.start = {0, 0};
  setup.epochs = epochs;
  setup.parameters = std::move(parameters);
  return setup;
}

double last_bias(const DescentSetup& setup) { return descend(setup).back(); }

TEST(ReferenceDescent, MatchesPytorch) {
  const std::vector<PytorchCase> cases = pytorch_cases();
  ASSERT_FALSE(cases.empty());
  for (const auto& [name, setup, weights] : cases) EXPECT_THAT(descend(setup), near(weights, 1e-12)) << name;
}

TEST(ReferenceDescent, TrainbAndTraincDampAllStepsButTheFirst) {
  const std::map<std::string, double> parameters = {{"learning_rate", 0.25}, {"momentum", 0.75}};
  // The gradients are -4 and -2, and the steps 1 and 0.75 + 0.125.
  EXPECT_EQ(last_bias(lone_bias("trainb", {1, 3}, 2, parameters)), 1.875);
  // The gradients are -2 and -5, and the steps 0.5 and 0.375 + 0.3125.
  EXPECT_EQ(last_bias(lone_bias("trainc", {1, 3}, 1, parameters)), 1.1875);
}

TEST(ReferenceDescent, RpropGrowsItsStepThenRestsAndHalvesItAfterOvershooting) {
  const Point expected = {1, 2.2, 2.2, 1.6, 1.6, 1.9, 2.26};
  for (int epochs = 1; epochs <= std::ssize(expected); ++epochs) {
    EXPECT_NEAR(last_bias(lone_bias("rprop", {2}, epochs, {{"first_step", 1}})), expected[epochs - 1], 1e-14);
  }
}

TEST(ReferenceDescent, SarpropAddsNoiseToASmallStepThatOvershoots) {
  // The bias goes to 1, where the loss is 100.5625, rests, and then comes back by the new step.
  const double step =
      0.5 + 3 * DescentDraws(0, 0, 0).noise(1, 0, 1, 0, 1) * std::sqrt(100.5625) * std::exp2(-0.015);
  EXPECT_NEAR(last_bias(lone_bias("sarprop", {-9.75, 10.25}, 3, {{"first_step", 1}})), 1 - step, 1e-12);
}

TEST(ReferenceDescent, LevenbergMarquardtSolvesRidgeRegressionInOneStep) {
  for (const Loss loss : {Loss::mse, Loss::row_sse}) {
    DescentSetup setup = small_problem("lm", {{3, 2}, Activation::tanh, Activation::linear, loss},
                                       {{"mu", 1e-14}, {"mu_dec", 0.1}, {"mu_inc", 10}, {"mu_max", 1e10}});
    setup.l2 = 0.2;
    const Point solved = descend(setup);
    setup.method = "sgd";
    setup.parameters = {{"learning_rate", 0.2}, {"momentum", 0.8}};
    setup.epochs = 400;
    EXPECT_THAT(solved, near(descend(setup), 1e-10));
  }
}

TEST(ReferenceDescent, LevenbergMarquardtDampsAMeanAndEndsPastTheLargestMu) {
  DescentSetup setup =
      lone_bias("lm", {1, 3}, 2, {{"mu", 1}, {"mu_dec", 0.25}, {"mu_inc", 10}, {"mu_max", 1}});
  EXPECT_NEAR(last_bias(setup), 2.0 / 2 + 1 / 1.25, 1e-14);
  setup.parameters["mu_max"] = 0.5;
  EXPECT_EQ(descend(setup), setup.start);
}

TEST(ReferenceDescent, BayesianRegularisationSettlesWhereTheEvidenceIsLargest) {
  // For a mean m of n rows with sample variance s^2, that is at m - s^2 / (n m).
  const DescentSetup setup =
      lone_bias("br", {1, 2, 3}, 100, {{"mu", 0.005}, {"mu_dec", 0.1}, {"mu_inc", 10}, {"mu_max", 1e10}});
  EXPECT_NEAR(last_bias(setup), 2 - 1.0 / 6, 1e-6);
}

TEST(ReferenceDescent, BatchesFollowTheEpochsOrderAndTheShortOneIsKept) {
  // At this rate a step lands on the mean target of its batch.
  const Point targets = {0, 1, 2, 3, 4, 5, 6};
  for (int epochs = 1; epochs <= 4; ++epochs) {
    DescentSetup setup = lone_bias("sgd", targets, epochs, {{"learning_rate", 0.5}, {"batch", 3}});
    const int last_row = DescentDraws(0, 0, 0).order(epochs - 1, 7).back();
    EXPECT_NEAR(last_bias(setup), last_row, 1e-14);

    // Batch normalisation skips a batch of one row.
    setup.parameters["batch"] = 6;
    setup.parameters["batch_norm"] = 1;
    EXPECT_NEAR(last_bias(setup), (21.0 - last_row) / 6, 1e-14);
  }
}

TEST(ReferenceDescent, EveryOrderIsAPermutation) {
  const DescentDraws draws(1, 2, 3);
  for (int rows = 1; rows <= 130; ++rows) {
    std::vector<int> order = draws.order(rows, rows), all(rows);
    std::ranges::sort(order);
    std::iota(all.begin(), all.end(), 0);
    EXPECT_EQ(order, all);
  }
  EXPECT_NE(draws.order(0, 50), draws.order(1, 50));
}

TEST(ReferenceDescent, TheCompositeErrorLastsForItsShareOfTheEpochs) {
  DescentSetup whole = small_problem("sgd", {{3, 4, 2}}, {{"learning_rate", 0.1}, {"composite", 0.5}});
  whole.epochs = 4;
  DescentSetup half = whole;
  half.epochs = 2;
  half.parameters["composite"] = 1;
  half.start = descend(half);
  half.parameters["composite"] = 0;
  EXPECT_EQ(descend(whole), descend(half));
}

TEST(ReferenceDescent, RefusesWhatAMethodCannotDo) {
  const NetworkShape shape{{3, 4, 2}};
  EXPECT_THROW(descend(small_problem("newton", shape)), std::invalid_argument);
  EXPECT_THROW(descend(small_problem("rprop", shape, {{"batch", 2}})), std::invalid_argument);
  EXPECT_THROW(descend(small_problem("trainb", shape, {{"dropout", 0.5}})), std::invalid_argument);
  EXPECT_THROW(descend(small_problem("sgd", shape, {{"batch", 1}, {"batch_norm", 1}})),
               std::invalid_argument);
  EXPECT_THROW(descend(small_problem("lm", {.widths = {3, 2}, .loss = Loss::mae})), std::invalid_argument);
  DescentSetup short_start = small_problem("sgd", shape);
  short_start.start.pop_back();
  EXPECT_THROW(descend(short_start), std::invalid_argument);
}

TEST(ReferenceStart, WeightsFillTheLimitOfTheirLayerAndBiasesAreZero) {
  const NetworkShape shape{{30, 20, 20}, Activation::relu, Activation::softmax};
  const Point point = starting_weights(shape, {}, false, 1, 2, 3);
  for (const auto& [first, last, limit] :
       {std::tuple(0, 600, std::sqrt(6.0 / 30)), std::tuple(600, 1000, std::sqrt(6.0 / (20 + 20))),
        std::tuple(1000, 1040, 0.0)}) {
    const auto [low, high] = std::minmax_element(point.begin() + first, point.begin() + last);
    EXPECT_NEAR(*low, -0.98 * limit, 0.02 * limit);
    EXPECT_NEAR(*high, 0.98 * limit, 0.02 * limit);
  }
}

TEST(ReferenceStart, NguyenWidrowSpreadsUnitsEvenlyOverTheRangeOfTheirInputs) {
  const NetworkShape shape{{2, 4, 3}, Activation::logsig, Activation::logsig};
  const Point point = starting_weights(shape, {{2, 7}, {10, 7}, {3, 7}}, true, 1, 2, 3);
  const Rows middles = {{6, 0}, Point(4, 0.5)}, half_widths = {{4, 1}, Point(4, 0.5)};
  for (int l = 0; l < 2; ++l) {
    const LayerLayout layer = layout_of(shape)[l];
    const double length = 4 * 0.7 * std::pow(layer.units, 1.0 / layer.inputs);
    for (int u = 0; u < layer.units; ++u) {
      double norm = 0, at_middle = point[layer.bias(u)];
      for (int i = 0; i < layer.inputs; ++i) {
        norm = std::hypot(norm, point[layer.weight(u, i)] * half_widths[l][i]);
        at_middle += point[layer.weight(u, i)] * middles[l][i];
      }
      EXPECT_NEAR(norm, length, 1e-12);
      EXPECT_NEAR(at_middle / std::copysign(length, point[layer.weight(u, 0)]),
                  -1 + 2.0 * u / (layer.units - 1), 1e-12);
    }
  }
}

}  // namespace
}  // namespace swarmfit::reference
