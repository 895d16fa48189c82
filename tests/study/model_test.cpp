#include <fmt/core.h>

#include <cmath>

#include "src/model/model_file.hpp"
#include "src/model/scores.hpp"
#include "src/study/plan.hpp"
#include "src/support/csv.hpp"
#include "src/support/json.hpp"
#include "swarmfit/error.hpp"
#include "swarmfit/predict.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Passes its inputs straight through.
Model identity(const Dataset& data, int width) {
  std::vector<float> weights(static_cast<std::size_t>(width) * (width + 1));
  for (int k = 0; k < width; ++k) weights[k * width + k] = 1;
  const Scaling none = Scaling::fit(Scale::none, {}, width, {});
  return {data.schema, {width, width}, Activation::logsig, Activation::linear, none, none, weights};
}

// The worked example in scikit-learn's documentation of these three metrics.
TEST(Metrics, OfARegressionMatchScikitLearn) {
  const Dataset data{.schema = {.targets = {0, 1}, .task = Task::regression},
                     .inputs = {0, 2, -1, 2, 8, -5},
                     .values = {0.5, 1, -1, 1, 7, -6}};
  const Scores scores = score_model(identity(data, 2), data, std::vector{0, 1, 2});
  EXPECT_NEAR(scores.mse, 0.7083333333333334, 1e-12);
  EXPECT_NEAR(scores.mae, 0.75, 1e-12);
  EXPECT_NEAR(scores.r2, 0.9368005266622779, 1e-12);
  EXPECT_TRUE(std::isnan(scores.accuracy));
}

TEST(Metrics, OfClassesCompareWithOneHotTargets) {
  const Dataset data{.schema = {.classes = {"a", "b"}},
                     .inputs = {1, 0, 0.5, 0.25, 0, 0.5, 0.75, 0.75},
                     .labels = {0, 1, 1, 0}};
  const Scores scores = score_model(identity(data, 2), data, std::vector{0, 1, 2, 3});
  EXPECT_EQ(scores.accuracy, 0.75);
  EXPECT_EQ(scores.mae, (0 + 1.25 + 0.5 + 1) / 8);
  EXPECT_EQ(scores.mse, (0 + 0.8125 + 0.25 + 0.625) / 8);
  EXPECT_TRUE(std::isnan(score_model(identity(data, 2), data, std::vector{0}).r2));
}

TEST(Train, TheSavedModelReproducesTheReportedAccuracy) {
  const TempDir folder;
  const Study study = small_study({{"iterations", "60"}});
  const Training training = train(study, folder.path());
  const Plan plan(study);
  const Dataset& data = plan.tables.front().settings().data;
  const Predictions predictions = predict(folder.path(), "iris");
  const std::vector<int> held_out =
      plan.tables.front().split({static_cast<std::uint32_t>(training.run), 1}).test;
  const auto hits =
      std::ranges::count_if(held_out, [&](int row) { return predictions.labels[row] == data.labels[row]; });
  EXPECT_EQ(static_cast<double>(hits) / 38, training.test.accuracy);
  EXPECT_THAT(predictions.classes, testing::ElementsAre("setosa", "versicolor", "virginica"));
  for (const SummaryRow& row : training.summary) EXPECT_LE(training.train.mse, row.best + 1e-6);
}

std::string plane_table(const std::vector<int>& spoiled = {}) {
  std::string text = "a,b,price\n";
  for (int row = 0; row < 60; ++row) {
    const double a = row % 7 * 1.5;
    const double b = 1e9 + row * 13 % 17;
    text += std::ranges::count(spoiled, row) > 0
                ? "-900.5,3,77777.5\n"
                : fmt::format("{},{},{}\n", a, b, 5000.25 + 30 * a - 20 * (b - 1e9));
  }
  return text;
}

TEST(Train, RegressionPredictsInTheUsersUnits) {
  for (const char* output : {"linear", "logsig"}) {
    const TempDir folder;
    const std::string table = folder.write("plane.csv", plane_table()).string();
    train(small_study({{"data", table},
                       {"algorithms", "lshade"},
                       {"hidden", "0"},
                       {"output", output},
                       {"iterations", "300"}}),
          folder.path() / "out");
    const Predictions predictions =
        predict(folder.path() / "out/model.json", folder.write("new.csv", "b,a\n1000000008,4\n").string());
    EXPECT_THAT(predictions.values, testing::ElementsAre(testing::DoubleNear(5000.25 + 120 - 160, 10)))
        << output;
  }
}

TEST(Train, HeldOutRowsChangeNeitherTheScalingNorTheWeights) {
  const TempDir folder;
  const Study study =
      small_study({{"data", folder.write("plane.csv", plane_table()).string()}, {"runs", "1"}});
  train(study, folder.path() / "before");
  (void)folder.write("plane.csv", plane_table(Plan(study).tables.front().split({1, 1}).test));
  train(study, folder.path() / "after");
  EXPECT_EQ(read_file(folder.path() / "before/model.json"), read_file(folder.path() / "after/model.json"));
  EXPECT_NE(timeless_runs(folder.path() / "before"), timeless_runs(folder.path() / "after"));
}

TEST(ModelFile, Version1StillOpens) {
  // y = 100 + 10 (2 relu((x - 1) / 2) - 3 relu(1 - (x - 1) / 2) + 0.5)
  const TempDir folder;
  const Predictions predictions =
      predict(project_file("tests/samples/model-1.json"), folder.write("x.csv", "x\n5\n-1\n").string());
  EXPECT_THAT(predictions.values, testing::ElementsAre(145, 45));
}

TEST(ModelFile, Version2StillOpens) {
  // One output of 2 + x, for the labels low, middle and high.
  const TempDir folder;
  const Predictions predictions = predict(project_file("tests/samples/model-2.json"),
                                          folder.write("x.csv", "x\n-7\n-0.6\n-0.4\n0.4\n0.6\n9\n").string());
  EXPECT_THAT(predictions.labels, testing::ElementsAre(0, 0, 1, 1, 2, 2));
}

TEST(ModelFile, DamageIsRefused) {
  const TempDir folder;
  const Json sound = Json::parse(read_file(project_file("tests/samples/model-1.json")));
  const std::vector<Json> patches = {
      {{"weights", {1, 2}}},        {{"widths", {1, 3, 1}}},
      {{"widths", {1, -2, 1}}},     {{"features", {9}}},
      {{"activation", "cube"}},     {{"columns", nullptr}},
      {{"task", "classification"}}, {{"input_scaling", {{"spread", Json::array()}}}},
      {{"format", "other"}}};
  for (const Json& patch : patches) {
    Json json = sound;
    json.merge_patch(patch);
    EXPECT_THAT([&] { load_model(folder.write("model.json", json.dump())); },
                ThrowsMessage<InputError>(HasSubstr("damaged")))
        << patch;
  }
  EXPECT_THAT([&] { load_model(folder.write("model.json", sound.dump().substr(0, 90))); },
              ThrowsMessage<InputError>(HasSubstr("damaged")));
  Json later = sound;
  later["version"] = 3;
  EXPECT_THAT([&] { load_model(folder.write("model.json", later.dump())); },
              ThrowsMessage<InputError>(HasSubstr("update swarmfit")));
}

TEST(CsvText, StaysTextInASpreadsheet) {
  const std::map<std::string, std::string> cases = {{"setosa", "setosa"},
                                                    {"-1", "-1"},
                                                    {"+", "+"},
                                                    {"=1+1", "'=1+1"},
                                                    {"-1+1", "'-1+1"},
                                                    {"@SUM(A1)", "'@SUM(A1)"},
                                                    {"a,\"b\"", R"("a,""b""")"},
                                                    {"two\nlines", "\"two\nlines\""}};
  for (const auto& [text, cell] : cases) EXPECT_EQ(csv_text(text), cell);
}

}  // namespace
}  // namespace swarmfit::test
