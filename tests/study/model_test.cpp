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
  return {data.schema, {width, width}, Activation::logsig, Activation::linear, none,
          none,        weights,        {{0}, {1}}};
}

// The worked example in scikit-learn's documentation of these three metrics.
TEST(Metrics, OfARegressionMatchScikitLearn) {
  const Dataset data{.schema = {.features = {0, 1}, .targets = {0, 1}, .task = Task::regression},
                     .inputs = {0, 2, -1, 2, 8, -5},
                     .values = {0.5, 1, -1, 1, 7, -6}};
  const Assessment scores = score_model(identity(data, 2), data, std::vector{0, 1, 2});
  EXPECT_NEAR(scores.mse, 0.7083333333333334, 1e-12);
  EXPECT_NEAR(scores.mae, 0.75, 1e-12);
  EXPECT_NEAR(scores.r2, 0.9368005266622779, 1e-12);
  EXPECT_TRUE(std::isnan(scores.accuracy));
}

TEST(Metrics, OfClassesCompareWithOneHotTargets) {
  const Dataset data{.schema = {.features = {0, 1}, .classes = {"a", "b"}},
                     .inputs = {1, 0, 0.5, 0.25, 0, 0.5, 0.75, 0.75},
                     .labels = {0, 1, 1, 0}};
  const Assessment scores = score_model(identity(data, 2), data, std::vector{0, 1, 2, 3});
  EXPECT_EQ(scores.accuracy, 0.75);
  EXPECT_EQ(scores.mae, (0 + 1.25 + 0.5 + 1) / 8);
  EXPECT_EQ(scores.mse, (0 + 0.8125 + 0.25 + 0.625) / 8);
  EXPECT_TRUE(std::isnan(score_model(identity(data, 2), data, std::vector{0}).r2));
}

// By scikit-learn's balanced_accuracy_score and f1_score, with a class that is only predicted and one that is
// neither.
TEST(Metrics, OfClassesMatchScikitLearn) {
  Dataset data{.schema = {.features = {0, 1, 2, 3}, .classes = {"a", "b", "c", "d"}},
               .labels = {0, 0, 0, 0, 1, 1}};
  for (const int predicted : {0, 0, 0, 2, 1, 0}) {
    for (int k = 0; k < 4; ++k) data.inputs.push_back(k == predicted ? 1 : 0);
  }
  Model model = identity(data, 4);
  model.inputs = {{0}, {1}, {2}, {3}};
  const Assessment scores = score_model(model, data, std::vector{0, 1, 2, 3, 4, 5});
  EXPECT_NEAR(scores.balanced_accuracy, 0.625, 1e-12);
  EXPECT_NEAR(scores.macro_f1, 0.47222222222222215, 1e-12);
  using testing::FieldsAre;
  EXPECT_THAT(scores.confusion, testing::ElementsAre(FieldsAre(0, 0, 3), FieldsAre(0, 2, 1),
                                                     FieldsAre(1, 0, 1), FieldsAre(1, 1, 1)));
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

TEST(ModelFile, Version3StillOpens) {
  // y = size, or 5 if that is missing, + 10 if it is missing + 100 if red + 1000 if blue
  const TempDir folder;
  const Predictions predictions =
      predict(project_file("tests/samples/model-3.json"),
              folder.write("x.csv", "colour,size\nRED,1\nblue,\ngreen,2\n?,3\n").string());
  EXPECT_THAT(predictions.values, testing::ElementsAre(101, 1015, 2, 3));
  EXPECT_THAT(predictions.notes, testing::Contains(HasSubstr("that training did not see, such as 'green'")));
}

std::string gappy_table(const std::vector<int>& spoiled = {}) {
  std::string text = "colour,a,b,price\n";
  for (int row = 0; row < 60; ++row) {
    text += std::ranges::count(spoiled, row) > 0
                ? "mauve,,1e6,7.5\n"
                : fmt::format("{},{},{},{}\n", row % 3 == 0 ? "red" : "blue", row % 7,
                              row % 5 == 0 ? "NA" : std::to_string(row % 4), 0.5 + row % 7);
  }
  return text;
}

TEST(Train, HeldOutRowsChangeNeitherTheFillsNorTheCategories) {
  const TempDir folder;
  const Study study = small_study(
      {{"data", folder.write("t.csv", gappy_table()).string()}, {"target", "price"}, {"runs", "1"}});
  const Training training = train(study, folder.path() / "before");
  const Plan plan(study);
  const std::vector<int> held_out = plan.tables.front().split({1, 1}).test;
  const Predictions predictions = predict(folder.path() / "before", folder.path() / "t.csv");
  double errors = 0;
  for (const int row : held_out) errors += std::abs(predictions.values[row] - (0.5 + row % 7));
  EXPECT_NEAR(errors / 15, training.test.mae, 1e-12);

  (void)folder.write("t.csv", gappy_table(held_out));
  train(study, folder.path() / "after");
  EXPECT_EQ(read_file(folder.path() / "before/model.json"), read_file(folder.path() / "after/model.json"));
}

TEST(Train, AFoldLeavesTheInputsThatItsTrainingRowsLackAtZero) {
  const TempDir folder;
  const Plan plan(small_study(
      {{"data", folder.write("t.csv", gappy_table({4})).string()}, {"target", "price"}, {"folds", "3"}}));
  const TableProblem& problem = plan.tables.front();
  for (std::uint32_t fold = 1; fold <= 3; ++fold) {
    const Split split = problem.split({1, fold});
    const std::vector<double> spreads = problem.model(split, {}).input_scaling.spread;
    // Three colours, and two numbers that are each missing somewhere. Only row 4 is mauve, or lacks `a`.
    ASSERT_EQ(spreads.size(), 7);
    EXPECT_EQ(std::ranges::count(spreads, 0), std::ranges::count(split.test, 4) * 2);
  }
}

TEST(Train, WithoutAnAlgorithmItSuitsTheTableAndKeepsWhatIsGiven) {
  const TempDir folder;
  const auto settings = [&](const Flags& flags, const std::string& out) {
    Study study;
    for (const auto& [key, text] : flags) study.set(key, text, "--" + key);
    const Training training = train(study, folder.path() / out);
    return std::pair(training, Json::parse(read_file(folder.path() / out / "study.json")).at("settings"));
  };
  EXPECT_EQ(settings({{"data", "xor"}, {"test", "0"}}, "xor").first.train.accuracy, 1);
  const auto [training, given] =
      settings({{"data", "wine"}, {"hidden", "7"}, {"adam.batch", "16"}, {"evaluations", "400"}}, "wine");
  EXPECT_GT(training.test.accuracy, 0.9);
  EXPECT_EQ(given.at("problems").at("wine").at("hidden"), Json{7});
  EXPECT_EQ(given.at("algorithms").at("adam").at("batch"), 16);
  EXPECT_EQ(settings({{"data", "xor"}, {"test", "0"}, {"loss", "error-rate"}}, "steps").first.algorithm,
            "lshade");
}

TEST(Export, WritesOnnxAndReplacesNoOtherKindOfFile) {
  const TempDir folder;
  const std::filesystem::path model = project_file("tests/samples/model-3.json");
  EXPECT_THAT(export_onnx(model, folder.path() / "m.onnx"),
              testing::ElementsAre(HasSubstr("give a category as its place")));
  const float weights[] = {1, 10, 100, 1000};
  EXPECT_THAT(read_file(folder.path() / "m.onnx"),
              testing::AllOf(HasSubstr(R"({"colour":["red","blue"]})"),
                             HasSubstr(std::string(reinterpret_cast<const char*>(weights), sizeof weights))));
  EXPECT_THAT([&] { export_onnx(model, folder.write("data.csv", "x")); },
              ThrowsMessage<InputError>(HasSubstr("name another")));
}

TEST(Train, ComparesWithAConstantGuessAndCountsTheConfusions) {
  const TempDir folder;
  const std::string table = folder.write("t.csv", "x,k\n1,b\n2,a\n3,a\n4,a\n").string();
  const Training training =
      train(small_study({{"data", table}, {"test", "0"}, {"iterations", "200"}}), folder.path() / "out");
  EXPECT_EQ(training.constant.accuracy, 0.75);
  EXPECT_EQ(training.constant.mse, 0.25 * 0.75);
  EXPECT_EQ(training.confusion, (std::vector<std::vector<std::int64_t>>{{1, 0}, {0, 3}}));
  const std::vector<double> shares =
      predict(folder.path() / "out", table, {.probabilities = true}).probabilities;
  EXPECT_GT(shares[0], 0.5);
  EXPECT_NEAR(shares[6] + shares[7], 1, 1e-12);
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
  later["version"] = 4;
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
