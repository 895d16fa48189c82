// What the report concludes from results that are made up, so that the answer is known.
#include <fmt/core.h>

#include "tests/report/folders.hpp"

namespace swarmfit::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Finding : public Report {
 protected:
  /// `cells` are those from `best` on.
  void add(const std::string& problem, const std::string& algorithm, int run, const std::string& cells,
           int fold = 1) {
    runs_ += fmt::format("{},{},{},{},100,{}\n", problem, algorithm, run, fold, cells);
  }

  void add_errors(const std::string& problem, const std::string& algorithm, double first, double step,
                  int runs = 10) {
    for (int run = 1; run <= runs; ++run)
      add(problem, algorithm, run, fmt::format("{0},{0},,", first + step * (run - 1)));
  }

  [[nodiscard]] std::string conclude() const {
    put("runs.csv", "problem,algorithm,run,fold,evaluations,best,error,test_mse,test_accuracy\n" + runs_);
    return report();
  }

 private:
  std::string runs_;
};

TEST_F(Finding, NamesTheLeaderAndOnlyWhomItBeats) {
  add_errors("f", "far", 100, 1);
  add_errors("f", "near", 1.5, 1);
  add_errors("f", "first", 1, 1);
  EXPECT_THAT(conclude(),
              HasSubstr("On f, first has the best median error, 5.50. It is significantly better than far, "
                        "but not significantly different from near (rank-sum tests"));
  EXPECT_EQ(table("summary").at(0), (CsvRow{{"problem", "f"},
                                            {"measure", "error"},
                                            {"algorithm", "first"},
                                            {"runs", "10"},
                                            {"best", "1"},
                                            {"worst", "10"},
                                            {"mean", "5.5"},
                                            {"median", "5.5"},
                                            {"std", "3.02765035409749"},
                                            {"evaluations", "100"},
                                            {"rank", "1"}}));
  // Two of the 184,756 ways to choose 10 from 20 lie wholly apart, and there are three pairs.
  const CsvRow apart = table("tests").at(1);
  EXPECT_NEAR(std::stod(apart.at("p_holm")), 3 * 2 / 184756.0, 1e-15);
  EXPECT_EQ(apart.at("a12"), "1");
}

TEST_F(Finding, JudgesByHeldOutRowsAndPairsTheRuns) {
  for (int run = 1; run <= 8; ++run) {
    // The splits vary far more than the methods, so only pairing can tell.
    add("t", "overfit", run, fmt::format("0.001,,{},", 10.0 * run + 0.01 * run));
    add("t", "sound", run, fmt::format("0.5,,{},", 10.0 * run));
  }
  EXPECT_THAT(conclude(),
              HasSubstr("sound has the best median held-out MSE, 45.0. It is significantly better than "
                        "overfit (signed-rank tests"));
  EXPECT_EQ(std::stod(table("tests").at(0).at("p")), 2 / 256.0);
}

TEST_F(Finding, CountsTheFoldsOfARunAsOneValue) {
  for (int fold = 1; fold <= 10; ++fold) {
    add("t", "a", 1, fmt::format("0.1,,0.1,{}", 0.9 + 0.001 * fold), fold);
    add("t", "b", 1, "0.1,,0.1,0.5", fold);
  }
  add("t", "b", 2, "0.1,,0.1,1", 1);
  const std::string finding = conclude();
  EXPECT_THAT(finding, HasSubstr("a has the best median held-out accuracy"));
  EXPECT_THAT(finding, HasSubstr("too few runs"));
  EXPECT_THAT(finding,
              HasSubstr("Runs are missing, 19 of 40 counting each fold: 10 of a on t and 9 of b on t."));
  EXPECT_EQ(table("summary").at(1).at("best"), "0.5");
}

TEST_F(Finding, SaysWhenTheBestMedianLosesTheTest) {
  for (int run = 1; run <= 31; ++run) {
    add("t", "lucky", run, fmt::format("1,,{},", run == 16 ? 15.9 : run + 0.001 * run));
    add("t", "steady", run, fmt::format("1,,{},", run));
  }
  EXPECT_THAT(
      conclude(),
      HasSubstr("lucky has the best median held-out MSE, 15.9. It is significantly worse than steady"));
}

TEST_F(Finding, TakesSolvedRunsAsTies) {
  add_errors("f", "a", 1e-200, 1e-200);
  add_errors("f", "b", 1e-12, 1e-12);
  EXPECT_THAT(conclude(),
              HasSubstr("a and b share the best median error, under 1e-8. Of these, a is not significantly"));
  EXPECT_EQ(table("summary").at(1).at("rank"), "1.5");
  EXPECT_EQ(table("summary").at(0).at("best"), "1e-200");
}

TEST_F(Finding, RanksRunsWithoutAFiniteScoreLast) {
  for (int run = 1; run <= 8; ++run) {
    add("t", "broken", run, run == 1 ? "0.1,,0.001," : "inf,,,");
    add("t", "sound", run, "0.5,,0.5,");
  }
  const std::string finding = conclude();
  EXPECT_THAT(finding, HasSubstr("sound has the best median"));
  EXPECT_THAT(finding, HasSubstr("7 runs of broken diverged or gave no finite score"));
}

TEST_F(Finding, RanksOverProblemsOnlyWhenThereAreEnough) {
  const auto add_problem = [&](int number) {
    const std::string name = fmt::format("f{}", number);
    add_errors(name, "a", 1, 1);
    add_errors(name, "b", number == 1 ? 0.5 : 1.5, 1);
    add_errors(name, "c", 100, 1);
  };
  for (int number = 1; number <= 5; ++number) add_problem(number);
  EXPECT_THAT(conclude(), Not(HasSubstr("mean rank")));
  EXPECT_THAT(text("report.html"), HasSubstr("5 problems are too few"));
  EXPECT_EQ(table("wins-ties-losses").at(1).at("verdict"), "not shown to differ");

  add_problem(6);
  // Nemenyi's q is 2.3437 for three methods, and the critical difference 2.3437 × √(12 / 36).
  const std::string finding = conclude();
  EXPECT_THAT(finding, HasSubstr("Over 6 problems, a has the best mean rank, 1.17 among 3"));
  EXPECT_THAT(finding,
              HasSubstr("a is significantly better than c, but not significantly different from b (Nemenyi "
                        "test at the 5% level, critical difference 1.35)"));
  EXPECT_EQ(table("mean-ranks").at(2),
            (CsvRow{{"algorithm", "c"}, {"mean_rank", "3"}, {"wins", "0"}, {"ties", "0"}, {"losses", "12"}}));
}

TEST_F(Finding, ClaimsNothingWhereTheRanksDoNotDiffer) {
  for (int number = 1; number <= 7; ++number) {
    add_errors(fmt::format("f{}", number), "a", number % 2 == 1 ? 1 : 100, 1);
    add_errors(fmt::format("f{}", number), "b", 50, 1);
  }
  const std::string finding = conclude();
  EXPECT_THAT(finding, HasSubstr("The ranks do not differ significantly"));
  EXPECT_THAT(finding, Not(HasSubstr("better")));
}

TEST_F(Report, WarnsOfTrainingRowsOnlyAndOfUnequalBudgets) {
  Study study = small_study({{"test", "0"}});
  study.set("abc.agents", "16", "--set");
  run_study(study, out);
  const std::string finding = report();
  EXPECT_THAT(finding, HasSubstr("Scores on iris are on training rows only"));
  EXPECT_THAT(finding, HasSubstr("abc had up to 176 evaluations a run and gwo up to 88"));
  EXPECT_FALSE(has("tables/scores-held-out.csv"));
}

TEST_F(Report, HasNoWarningForAFairStudy) {
  Study study = small_study({{"algorithms", "gwo,abc,lm,adam"}, {"seed", "7"}});
  study.top.settings.erase("iterations");
  study.set("evaluations", "400", "--evaluations");
  run_study(study, out);
  EXPECT_THAT(report(), Not(HasSubstr("\n")));
  for (const char* fact : {"3 runs", "seed 7", "swarmfit 0.", "Grey Wolf", "400 evaluations",
                           "held out 25.0%", "limit = automatic (sources x dimensions)"})
    EXPECT_THAT(text("tables/methods.md"), HasSubstr(fact));
}

TEST_F(Report, JudgesByTheScoreThatTheStudyAimedAt) {
  const std::vector<SummaryRow> summary =
      run_study(small_study({{"loss", "macro-f1"}, {"algorithms", "gwo"}}), out);
  EXPECT_THAT(report(), HasSubstr("held-out macro F1"));
  EXPECT_NEAR(std::stod(table("summary").at(0).at("mean")), summary.at(0).test.macro_f1, 1e-8);
}

TEST_F(Report, TellsOfClassWeightsAndOfTheSmallerBudgetOfASample) {
  Study study = small_study({{"class_weights", "balanced"}});
  study.set("abc.sample", "10", "--set");
  run_study(study, out);
  EXPECT_THAT(report(),
              testing::AllOf(HasSubstr("held-out balanced accuracy"), HasSubstr("gwo had up to 88")));
  EXPECT_THAT(text("tables/methods.md"), HasSubstr("class weights: balanced"));
}

TEST_F(Report, AgreesWithTheSummaryOfTheStudy) {
  const std::vector<SummaryRow> summary =
      run_study(small_study({{"folds", "3"}, {"algorithms", "gwo"}}), out);
  EXPECT_THAT(report(), HasSubstr("no other algorithm"));
  EXPECT_NEAR(std::stod(table("scores-held-out").at(0).at("mse_mean")), summary.at(0).test.mse, 1e-8);
  EXPECT_NEAR(std::stod(table("scores-training").at(0).at("r2_mean")), summary.at(0).train.r2, 1e-8);
  // Each run holds out each of a species' 50 rows once, in folds of one size.
  double accuracy = 0;
  for (const CsvRow& row : table("class-rates")) {
    EXPECT_EQ(row.at("rows"), "150");
    EXPECT_NEAR(std::stod(row.at("true_positive_rate")) + std::stod(row.at("false_negative_rate")), 1, 1e-12);
    accuracy += std::stod(row.at("true_positive_rate")) / 3;
  }
  EXPECT_NEAR(accuracy, summary.at(0).test.accuracy, 1e-8);
}

}  // namespace
}  // namespace swarmfit::test
