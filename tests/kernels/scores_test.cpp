// Networks on every engine, against the float64 reference.
#include <random>

#include "tests/kernels/subjects.hpp"

namespace swarmfit::test {
namespace {

class Scores : public EngineTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override { open(GetParam()); }

  static TrialSetup sampling(const reference::NetworkShape& network, int rows, int agents = 5) {
    return {.network = network,
            .rows = rows,
            .lower = -1,
            .upper = 1,
            .algorithm = algorithm_named("random"),
            .agents = agents,
            .iterations = 1};
  }
};

TEST_P(Scores, RandomWordsArePhilox) {
  EXPECT_EQ(check_random_words(
                subject(), {.network = {{7, 9, 2}}, .agents = 13, .seed = 0xFEDCBA98, .runs = {{70000, 3}}}),
            "");
}

TEST_P(Scores, EveryActivationOutputAndLoss) {
  for (const reference::NetworkShape& network : every_objective({3, 5, 3})) {
    EXPECT_EQ(check_scores(subject(), sampling(network, 19)), "")
        << static_cast<int>(network.hidden) << " " << static_cast<int>(network.output) << " "
        << static_cast<int>(network.loss);
  }
}

TEST_P(Scores, RowsOnBothSidesOfEveryBoundary) {
  for (const int rows :
       {1, 3, 4, 5, 15, 16, 17, 23, 25, 31, 33, 79, 80, 81, 127, 129, 511, 513, 2399, 2401}) {
    EXPECT_EQ(check_scores(subject(), sampling({{2, 2, 2}}, rows, 4)), "") << rows << " rows";
  }
}

TEST_P(Scores, WeightedRows) {
  for (reference::NetworkShape network : every_objective({3, 5, 4})) {
    if (network.hidden != Activation::tanh || network.loss == Loss::macro_f1) continue;
    network.weighted = true;
    TrialSetup setup = sampling(network, 83, 4);
    setup.shared_rows = false;
    setup.runs = {{1, 1}, {2, 1}};
    EXPECT_EQ(check_scores(subject(), setup), "");
  }
}

TEST_P(Scores, MacroF1OverBlocksChunksAndAbsentClasses) {
  for (const int rows : {2, 33, 130, 515, 2401}) {
    TrialSetup setup = sampling({{2, 3, 5}, Activation::tanh, Activation::linear, Loss::macro_f1}, rows, 4);
    setup.shared_rows = false;
    setup.runs = {{1, 1}, {2, 1}};
    setup.target_accuracy = 0.99;
    EXPECT_EQ(check_scores(subject(), setup), "") << rows << " rows";
  }
}

TEST_P(Scores, TheGradientOfWeightedRowsMatchesCentralDifferences) {
  for (const Loss loss : {Loss::mse, Loss::cross_entropy}) {
    std::vector<float> start(3 * 4 + 4 + 4 * 4 + 4);
    for (std::size_t j = 0; j < start.size(); ++j) start[j] = std::sin(static_cast<float>(j));
    const Trial trial({.network = {.widths = {3, 4, 4}, .loss = loss, .weighted = true},
                       .rows = 21,
                       .iterations = 1,
                       .gradient = "sgd",
                       .settings = {{"learning_rate", 1}, {"batch", 1e9}},
                       .keeps_last = true,
                       .start = start});
    const RunResult result = trial.run(subject()).front().result;
    EXPECT_EQ(loss_fault(trial, result), "");
    for (std::size_t j = 0; j < start.size(); ++j) {
      const auto moved = [&](double by) {
        std::vector<double> point(start.begin(), start.end());
        point[j] += by;
        return trial.reference_loss(result.id)(point);
      };
      EXPECT_NEAR(start[j] - result.point[j], (moved(1e-6) - moved(-1e-6)) / 2e-6, 3e-6) << j;
    }
  }
}

TEST_P(Scores, AWarmStartIsTheFirstProposalAndTheOthersLieAroundIt) {
  TrialSetup setup = sampling({{1, 2}}, 5, 30);
  setup.start = {0.5F, -0.5F, 0.5F, 0.5F};
  const Snapshot first = Trial(setup).run(subject(), true).front().steps.front();
  EXPECT_EQ(first.proposals.front(), (std::vector{0.5, -0.5, 0.5, 0.5}));
  EXPECT_NE(first.proposals[1], first.proposals[2]);
  for (const std::vector<double>& point : first.proposals) {
    for (std::size_t j = 0; j < point.size(); ++j) EXPECT_NEAR(point[j], setup.start[j], 0.25);
  }
}

TEST_P(Scores, EveryRemainderOfUnitsInATile) {
  for (int units = 1; units <= 13; ++units) {
    EXPECT_EQ(check_scores(subject(), sampling({{3, units, 14 - units}, Activation::tanh}, 9)), "") << units;
  }
}

TEST_P(Scores, AgentsOnBothSidesOfAWarpAndABlock) {
  for (const int agents : {31, 32, 33, 255, 257, 319, 321}) {
    EXPECT_EQ(check_scores(subject(), sampling({{1, 1, 2}}, 5, agents)), "") << agents << " agents";
  }
}

TEST_P(Scores, RandomShapes) {
  std::mt19937 random(7);
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  for (int trial = 0; trial < 12; ++trial) {
    std::vector<int> widths(between(2, 6));
    for (int& width : widths) width = between(1, 11);
    const std::vector<reference::NetworkShape> objectives = every_objective(widths);
    TrialSetup setup = sampling(objectives[random() % objectives.size()], between(2, 100), between(4, 9));
    setup.shared_rows = trial % 2 == 0;
    setup.runs = {{1, 1}, {2, 1}, {3, 1}};
    EXPECT_EQ(check_scores(subject(), setup), "") << "trial " << trial;
  }
}

TEST_P(Scores, SaturatedUnits) {
  TrialSetup setup = sampling({{4, 9, 3}}, 50);
  setup.lower = -100;
  setup.upper = 100;
  EXPECT_EQ(check_scores(subject(), setup), "");
}

INSTANTIATE_TEST_SUITE_P(On, Scores, testing::ValuesIn(kEngineNames),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace swarmfit::test
