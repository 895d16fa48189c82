// Gradient methods and hybrids, from the study file to the results.
#include <cmath>
#include <numeric>

#include "src/study/plan.hpp"
#include "src/support/statistics.hpp"
#include "swarmfit/error.hpp"
#include "swarmfit/predict.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

using testing::HasSubstr;

struct Ran {
  std::vector<CsvRow> runs;
  std::string log;

  explicit Ran(const Study& study) {
    const TempDir out;
    run_study(study, out.path(), {[&](const std::string& note) { log += note + "\n"; }});
    runs = timeless_runs(out.path());
  }

  [[nodiscard]] double median_of(const std::string& algorithm, const std::string& column,
                                 const std::string& problem = "iris") const {
    std::vector<double> values;
    for (const CsvRow& run : runs) {
      if (run.at("algorithm") == algorithm && run.at("problem") == problem)
        values.push_back(std::stod(run.at(column)));
    }
    return values.empty() ? NAN : median(values);
  }
};

Study config(const std::string& name, const Flags& flags) {
  Study study = Study::load(project_file("configs/" + name));
  study.set("device", "cpu", "");
  for (const auto& [key, text] : flags) study.set(key, text, "");
  return study;
}

TEST(Iris, GradientMethodsAreNoStrawMen) {
  const Ran ran(config("iris-gradients.toml",
                       {{"algorithms", "lm,rprop,lbfgs,br,adam,sgd,dni,gwo,gwo+lm"}, {"runs", "5"}}));
  const std::map<std::string, double> limits{{"lm", 0.005},  {"rprop", 0.01}, {"lbfgs", 0.01}, {"br", 0.02},
                                             {"adam", 0.02}, {"sgd", 0.03},   {"dni", 0.03}};
  for (const auto& [method, limit] : limits) EXPECT_LT(ran.median_of(method, "train_mse"), limit) << method;
  EXPECT_LT(ran.median_of("gwo+lm", "train_mse"), ran.median_of("gwo", "train_mse"));
  for (const CsvRow& run : ran.runs) {
    EXPECT_LE(std::stoi(run.at("evaluations")), 20000);
    EXPECT_NEAR(std::stod(run.at("best")), std::stod(run.at("train_mse")), 1e-6);
  }
}

// The paper has 0.3565, and no network of this kind can get under a third.
TEST(Iris, TheHandicappedSetUpGivesThePapersLm) {
  const Ran ran(config("iris-paper-baselines.toml", {{"algorithms", "lm"}}));
  EXPECT_NEAR(ran.median_of("lm", "train_mse", "handicapped"), 0.35, 0.015);
  EXPECT_LT(ran.median_of("lm", "train_mse", "fair"), 0.03);
  EXPECT_THAT(ran.log, HasSubstr("warning: handicapped has targets outside the range of its output"));
  EXPECT_THAT(ran.log, testing::Not(HasSubstr("warning: fair")));
}

TEST(Refusal, OfAnUnsuitableMethodNamesTheAlternative) {
  const std::vector<std::pair<Flags, std::string>> cases = {
      {{{"algorithms", "gwo,lm"}, {"loss", "cross-entropy"}},
       "lm on iris needs a squared error, and the loss is cross-entropy; use the loss mse, or the method "
       "lbfgs"},
      {{{"algorithms", "pso+br"}, {"loss", "mae"}}, "pso+br on iris needs a squared error"},
      {{{"algorithms", "adam"}, {"loss", "error-rate"}},
       "counts errors has none; use the loss cross-entropy"},
      {{{"algorithms", "br"}, {"l2", "0.1"}}, "remove 'l2', or use lm"},
      {{{"algorithms", "sgd"}, {"sgd.composite", "0.2"}, {"output", "linear"}}, "needs a logsig output"},
      {{{"algorithms", "sgd"}, {"sgd.batch", "1"}, {"sgd.batch_norm", "1"}}, "raise 'batch'"},
      {{{"algorithms", "lm"}, {"lm.evaluations", "100"}}, "cannot afford one step"},
      {{{"algorithms", "gwo+lm"}}, "cannot afford one step"}};
  const TempDir folder;
  for (const auto& refused : cases) {
    EXPECT_THAT([&] { run_study(small_study(refused.first), folder.path() / "out"); },
                testing::ThrowsMessage<InputError>(HasSubstr(refused.second)));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "out"));
  }
}

TEST(Refusal, OfLmNeedsBothManyWeightsAndManyErrors) {
  const Study study = small_study({{"algorithms", "lm"}, {"hidden", "600"}, {"test", "0"}});
  EXPECT_NO_THROW(Plan{study});
  const auto tenfold = [](Dataset& data) {
    data.rows *= 10;
    data.inputs.resize(data.rows * 4);
    data.labels.resize(data.rows);
  };
  EXPECT_THAT([&] { Plan(study, tenfold); },
              testing::ThrowsMessage<InputError>(HasSubstr("use lbfgs or adam, or fewer hidden units")));
}

TEST(Divergence, IsRecordedAndTheStudyGoesOn) {
  const Ran ran(small_study({{"algorithms", "sgd,adam"},
                             {"sgd.learning_rate", "1e9"},
                             {"activation", "relu"},
                             {"output", "linear"}}));
  ASSERT_EQ(ran.runs.size(), 6);
  for (const CsvRow& run : ran.runs) {
    EXPECT_EQ(run.at("stop"), run.at("algorithm") == "sgd" ? "diverged" : "budget");
    EXPECT_TRUE(std::isfinite(std::stod(run.at("test_mse"))));
  }
  EXPECT_THAT(ran.log, HasSubstr("3 of the 3 runs of sgd on iris diverged"));
}

TEST(Results, HaveRawCountsAndTheLossWithoutItsPenalty) {
  const Ran ran(small_study({{"algorithms", "gwo,sgd"},
                             {"sgd.learning_rate", "0.25"},
                             {"sgd.batch", "50"},
                             {"l2", "0.01"},
                             {"test", "0"}}));
  for (const CsvRow& run : ran.runs) {
    const bool sgd = run.at("algorithm") == "sgd";
    EXPECT_EQ(run.at("losses"), sgd ? "11" : "88");
    EXPECT_EQ(run.at("gradients"), sgd ? "30" : "0");
    EXPECT_EQ(run.at("evaluations"), sgd ? "41" : "88");
    EXPECT_EQ(run.at("epochs"), sgd ? "10" : "");
    EXPECT_EQ(run.at("learning_rate"), sgd ? "0.25" : "");
    EXPECT_NEAR(std::stod(run.at("train_loss")), std::stod(run.at("train_mse")), 1e-6);
    EXPECT_GT(std::stod(run.at("best")), std::stod(run.at("train_loss")) + 1e-3);
  }
}

TEST(Results, OfBrCoverTheValidationRowsToo) {
  for (const CsvRow& run : Ran(small_study({{"algorithms", "br,lm"}, {"validation", "0.2"}})).runs) {
    EXPECT_NEAR(std::stod(run.at("best")), std::stod(run.at("train_mse")), 1e-6);
    EXPECT_EQ(run.at("validation_mse").empty(), run.at("algorithm") == "br");
    EXPECT_EQ(run.at("effective_parameters").empty(), run.at("algorithm") == "lm");
  }
}

TEST(TestRows, ReachNoEngine) {
  const Study study =
      small_study({{"algorithms", "adam"}, {"validation", "0.2"}, {"noise", "0.1"}, {"runs", "1"}});
  const Plan plan(study);
  const Plan spoilt(study, [&](Dataset& data) {
    for (const std::size_t row : plan.tables.front().split({}).test)
      std::fill_n(&data.inputs[row * 4], 4, 1e6);
  });
  for (const auto part : {&NetworkProblem::training_set, &NetworkProblem::validation_set})
    EXPECT_EQ((plan.jobs[0].problem->*part)({}, 1).inputs.values(),
              (spoilt.jobs[0].problem->*part)({}, 1).inputs.values());
}

TEST(Noise, IsAShareOfEachInputsDeviationAndNewInEachRun) {
  const auto inputs = [](const std::string& noise, std::uint32_t run) {
    const Plan plan(small_study({{"noise", noise}, {"test", "0"}, {"scale", "none"}}));
    return plan.jobs[0].problem->training_set({run, 1}, 1).inputs.values();
  };
  const AlignedVector<float> clean = inputs("0", 1);
  // Of Fisher's table.
  constexpr double kDeviations[] = {0.8253, 0.4344, 1.7594, 0.7597};
  constexpr int kRuns = 40;
  constexpr double kDraws = 150 * kRuns;
  double moments[4][3] = {};
  for (std::uint32_t run = 1; run <= kRuns; ++run) {
    const AlignedVector<float> noisy = inputs("0.2", run);
    for (std::size_t k = 0; k < clean.size(); ++k) {
      const double draw = (noisy[k] - clean[k]) / (0.2 * kDeviations[k % 4]);
      for (int m = 0; m < 3; ++m) moments[k % 4][m] += std::pow(draw, 1 << m) / kDraws;
    }
  }
  for (const auto& column : moments) {
    // Four standard errors.
    EXPECT_NEAR(column[0], 0, 4 * std::sqrt(1 / kDraws));
    EXPECT_NEAR(column[1], 1, 4 * std::sqrt(2 / kDraws));
    EXPECT_NEAR(column[2], 3, 4 * std::sqrt(96 / kDraws));
  }
}

TEST(Labels, AModelWithOneOutputPredictsClasses) {
  const TempDir out;
  const Training training =
      train(small_study({{"algorithms", "lm"}, {"coding", "labels"}, {"test", "0"}, {"iterations", "30"}}),
            out.path());
  const Predictions predictions = predict(out.path(), "iris");
  double correct = 0;
  for (int row = 0; row < 150; ++row) correct += predictions.labels.at(row) == row / 50 ? 1 : 0;
  EXPECT_GE(correct, 145);
  EXPECT_DOUBLE_EQ(training.train.accuracy, correct / 150);
}

}  // namespace
}  // namespace swarmfit::test
