#include <cstdlib>
#include <numeric>

#include "tests/data/table_fixture.hpp"

namespace swarmfit::test {
namespace {

/// Public tables as their users keep them. The counts and means are those published with the files.
class RealTables : public testing::Test {
 protected:
  void SetUp() override {
    const char* const root = std::getenv("SWARMFIT_TEST_DATA");
    if (root == nullptr || *root == '\0') GTEST_SKIP() << "SWARMFIT_TEST_DATA is not set";
    folder_ = std::filesystem::path(root) / "tables";
  }

  [[nodiscard]] Dataset load(const std::string& name, const DataRequest& request = {}) const {
    return load_dataset(from(folder_ / name, request));
  }

  std::filesystem::path folder_;
};

TEST_F(RealTables, HaveTheirKnownCountsAndMeans) {
  struct Known {
    std::string name;
    DataRequest request;
    std::size_t rows, features, classes, missing;
    double mean;
  };
  const std::vector<Known> tables = {
      {"iris.data", {}, 150, 4, 3, 0, 0},
      {"Iris.csv", {}, 150, 4, 3, 0, 0},
      {"wine.data", with({"1"}), 178, 13, 3, 0, 0},
      {"breast-cancer-wisconsin.data", {}, 699, 9, 2, 16, 0},
      {"winequality-red.csv", {}, 1599, 11, 6, 0, 0},
      {"seeds_dataset.txt", {}, 210, 7, 3, 0, 0},
      {"ionosphere.csv", {}, 351, 34, 2, 0, 0},
      {"sonar.csv", {}, 208, 60, 2, 0, 0},
      {"penguins.csv", with({"species"}), 344, 7, 3, 19, 0},
      {"anneal.orig.arff", {}, 898, 38, 5, 22175, 0},
      {"heart_scale", {}, 270, 13, 2, 0, 0},
      {"auto-mpg.data", with({"1"}), 398, 7, 0, 6, 23.5146},
      {"abalone.csv", with({"9"}), 4177, 8, 0, 0, 9.9337},
      {"Concrete_Data.csv", {}, 1030, 8, 0, 0, 35.8180},
      {"ENB2012_data.xlsx", {}, 768, 8, 0, 0, 22.3072 + 24.5878},
      {"ENB2012_data.csv", with({"9", "10"}), 768, 8, 0, 0, 22.3072 + 24.5878},
      {"sunspots.csv", {}, 309, 1, 0, 0, 49.7521},
  };
  for (const Known& known : tables) {
    SCOPED_TRACE(known.name);
    const Dataset dataset = load(known.name, known.request);
    EXPECT_EQ(dataset.rows, known.rows);
    EXPECT_EQ(dataset.schema.features.size(), known.features);
    EXPECT_EQ(dataset.schema.classes.size(), known.classes);
    EXPECT_EQ(dataset.missing, known.missing);
    const double sum = std::accumulate(dataset.values.begin(), dataset.values.end(), 0.0);
    EXPECT_NEAR(sum / static_cast<double>(known.rows), known.mean, 1e-4);
    EXPECT_TRUE(same_cells(load_inputs({folder_ / known.name}, dataset.schema).inputs, dataset.inputs));
  }
}

TEST_F(RealTables, BothIrisFilesAgree) { EXPECT_EQ(load("Iris.csv").inputs, load("iris.data").inputs); }

TEST_F(RealTables, AreRefusedRatherThanMisread) {
  const auto refusal = [&](const std::string& name) { return refusal_of([&] { return load(name); }); };
  for (const char* name : {"wine.data", "abalone.csv", "auto-mpg.data", "penguins.csv"}) {
    EXPECT_TRUE(says(refusal(name), "--target"));
  }
}

}  // namespace
}  // namespace swarmfit::test
