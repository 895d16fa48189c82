#include "src/data/split.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <set>

#include "src/data/scaling.hpp"

namespace swarmfit {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

Dataset labelled(const std::vector<int>& sizes) {
  Dataset data;
  data.schema.classes.resize(sizes.size());
  for (int label = 0; label < std::ssize(sizes); ++label)
    data.labels.insert(data.labels.end(), sizes[label], label);
  data.rows = data.labels.size();
  return data;
}

double count_of(const Dataset& data, const std::vector<int>& rows, int label) {
  return static_cast<double>(std::ranges::count_if(rows, [&](int row) { return data.labels[row] == label; }));
}

std::vector<int> random_sizes(std::mt19937& random) {
  std::vector<int> sizes(2 + random() % 5);
  for (int& size : sizes) size = 1 + static_cast<int>(random() % 40);
  return sizes;
}

TEST(Split, ValidationRowsComeOutOfTheTrainingRowsAlone) {
  std::mt19937 random(4);
  for (std::uint32_t run = 1; run <= 200; ++run) {
    const Dataset data = labelled(random_sizes(random));
    SplitRule rule = run % 2 == 0 ? SplitRule{.test = 0.3} : SplitRule{.folds = 2};
    const Split plain = split_rows(data, rule, 1, {run, 1});
    rule.validation = 0.2;
    const Split split = split_rows(data, rule, 1, {run, 1});
    std::vector<int> joined;
    std::ranges::merge(split.train, split.validation, std::back_inserter(joined));
    EXPECT_EQ(joined, plain.train);
    EXPECT_EQ(split.test, plain.test);
    for (const int row : split.validation) EXPECT_GE(count_of(data, split.train, data.labels[row]), 1);
  }
}

TEST(Split, SeventyFifteenFifteenOfIrisHasMatlabsSizes) {
  const Split split = split_rows(labelled({50, 50, 50}), {.test = 0.15, .validation = 0.15}, 1, {});
  EXPECT_EQ(split.train.size(), 104);
  EXPECT_EQ(split.validation.size(), 23);
  EXPECT_EQ(split.test.size(), 23);
}

TEST(Split, AHeldOutShareIsStratifiedAndLeavesEveryClassInTraining) {
  std::mt19937 random(3);
  for (std::uint32_t run = 1; run <= 200; ++run) {
    const std::vector<int> sizes = random_sizes(random);
    const Dataset data = labelled(sizes);
    const double share = 0.05 * static_cast<double>(1 + random() % 18);
    const Split split = split_rows(data, {share, 1}, 1, {run, 1});
    std::set<int> all(split.train.begin(), split.train.end());
    all.insert(split.test.begin(), split.test.end());
    EXPECT_EQ(all.size(), data.rows);
    EXPECT_EQ(split.train.size() + split.test.size(), data.rows);
    for (int label = 0; label < std::ssize(sizes); ++label) {
      EXPECT_NEAR(count_of(data, split.test, label), share * sizes[label], 1);
      EXPECT_GE(count_of(data, split.train, label), 1);
    }
  }
}

TEST(Split, FoldsAreStratifiedAndHoldEachRowOutOnce) {
  std::mt19937 random(4);
  for (std::uint32_t run = 1; run <= 100; ++run) {
    const std::vector<int> sizes = random_sizes(random);
    const Dataset data = labelled(sizes);
    const int folds = 2 + static_cast<int>(random() % std::min<std::size_t>(9, data.rows - 1));
    std::vector<int> held(data.rows);
    std::size_t previous = data.rows;
    for (std::uint32_t fold = 1; fold <= static_cast<std::uint32_t>(folds); ++fold) {
      const Split split = split_rows(data, {0, folds}, 1, {run, fold});
      for (const int row : split.test) ++held[row];
      for (int label = 0; label < std::ssize(sizes); ++label)
        EXPECT_NEAR(count_of(data, split.test, label), 1.0 * sizes[label] / folds, 1);
      EXPECT_LE(split.test.size(), previous);
      previous = split.test.size();
    }
    EXPECT_THAT(held, testing::Each(1));
  }
}

TEST(Split, EachRowIsAsLikelyToBeHeldOut) {
  const Dataset data{.rows = 8};
  std::vector<double> shares(data.rows);
  for (std::uint32_t run = 1; run <= 4000; ++run) {
    for (const int row : split_rows(data, {0.25, 1}, 9, {run, 1}).test) shares[row] += 1.0 / 4000;
  }
  EXPECT_THAT(shares, testing::Each(DoubleNear(0.25, 0.03)));
}

// Columns: 1, 3, 8; a constant; and a fourth row that must be ignored.
const std::vector<double> kTable = {1, 0.1, 3, 0.1, 8, 0.1, 1000, -5};
const std::vector<int> kFirstThree = {0, 1, 2};

TEST(Scaling, MinmaxMapsTheTrainingRangeOntoMinusOneToOne) {
  const Scaling scaling = Scaling::fit(Scale::minmax, rows_of(kTable), 2, kFirstThree);
  EXPECT_EQ(scaling.apply(0, 1), -1);
  EXPECT_EQ(scaling.apply(0, 8), 1);
  EXPECT_EQ(scaling.apply(0, 15), 3);
  EXPECT_EQ(scaling.apply(1, -5), 0);
  EXPECT_EQ(scaling.undo(0, 3), 15);
}

TEST(Scaling, StandardUsesTheMeanAndThePopulationDeviation) {
  const Scaling scaling = Scaling::fit(Scale::standard, rows_of(kTable), 2, kFirstThree);
  EXPECT_THAT(scaling.centre, ElementsAre(DoubleNear(4, 1e-12), 0.1));
  EXPECT_THAT(scaling.spread, ElementsAre(DoubleNear(std::sqrt(26.0 / 3), 1e-12), 0));
}

}  // namespace
}  // namespace swarmfit
