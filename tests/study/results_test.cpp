#include <random>

#include "src/study/journal.hpp"
#include "src/support/json.hpp"
#include "swarmfit/batch.hpp"
#include "swarmfit/error.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

fs::path only_journal(const fs::path& out) { return fs::directory_iterator(out / "journals")->path(); }

TEST(Results, HaveARowForEachRunAndFoldAndACurveThatEndsThere) {
  const TempDir out;
  const std::vector<SummaryRow> summary =
      run_study(small_study({{"folds", "2"}, {"curve_points", "4"}}), out.path());
  const std::vector<CsvRow> runs = timeless_runs(out.path());
  const std::vector<CsvRow> curves = parse_csv(read_file(out.path() / "curves.csv"));
  ASSERT_EQ(runs.size(), 2 * 3 * 2);
  ASSERT_EQ(curves.size(), 4 * runs.size());
  std::vector<double> gwo;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    const CsvRow& run = runs[k];
    EXPECT_EQ(run.at("run") + run.at("fold"), std::to_string(k / 2 % 3 + 1) + std::to_string(k % 2 + 1));
    EXPECT_EQ(run.at("device") + " " + run.at("evaluations"), "cpu 88");
    EXPECT_NEAR(std::stod(run.at("best")), std::stod(run.at("train_mse")), 1e-6);
    EXPECT_NE(run.at("test_accuracy"), "");
    for (const auto& [column, cell] : curves[4 * k + 3]) EXPECT_EQ(cell, run.at(column));
    if (run.at("algorithm") == "gwo") gwo.push_back(std::stod(run.at("best")));
  }
  std::ranges::sort(gwo);
  EXPECT_NEAR(summary.front().median, (gwo[2] + gwo[3]) / 2, 1e-7);
}

TEST(Results, LeaveCellsEmptyThatDoNotApply) {
  const TempDir out;
  run_study(small_study({{"test", "0"}, {"target", "1"}, {"ignore", "species"}}), out.path());
  const CsvRow run = timeless_runs(out.path()).front();
  EXPECT_EQ(run.at("train_accuracy") + run.at("test_mse") + run.at("test_r2"), "");
  EXPECT_NE(run.at("train_r2"), "");
}

TEST(Results, DoNotDependOnThreadsOrOnTheRestOfTheStudy) {
  const TempDir all;
  const TempDir part;
  run_study(small_study({{"threads", "3"}}), all.path());
  run_study(small_study({{"threads", "1"}, {"algorithms", "abc"}, {"runs", "2"}}), part.path());
  const std::vector<CsvRow> rows = timeless_runs(all.path());
  EXPECT_THAT(timeless_runs(part.path()), testing::ElementsAre(rows[3], rows[4]));
}

TEST(Results, RecordEveryResolvedSetting) {
  const TempDir out;
  run_study(small_study(), out.path());
  const Json json = Json::parse(read_file(out.path() / "study.json"));
  EXPECT_EQ(json["version"], 2);
  EXPECT_EQ(json["settings"]["problems"]["iris"]["hidden"], Json::array({9}));
  EXPECT_EQ(json["settings"]["algorithms"]["abc"]["limit"], 0);
  EXPECT_EQ(json["jobs"][1]["device"], "cpu");
}

TEST(Folder, ThatHoldsSomethingElseIsLeftAlone) {
  for (const char* name : {"runs.csv", "study.json", "notes/thesis.tex"}) {
    const TempDir out;
    const fs::path file = out.write(name, "precious");
    EXPECT_THAT([&] { run_study(small_study(), out.path()); }, ThrowsMessage<InputError>(HasSubstr("--out")));
    EXPECT_THAT([&] { run_study(small_study(), file); },
                ThrowsMessage<InputError>(HasSubstr("not a folder")));
    EXPECT_EQ(read_file(file), "precious");
    EXPECT_EQ(std::distance(fs::directory_iterator(out.path()), {}), 1);
  }
}

TEST(Folder, OfAnotherStudyIsRefusedNamingTheDifference) {
  const TempDir folder;
  const fs::path out = folder.path() / "out";
  const std::string table = folder.write("t.csv", "x,y\n1.5,a\n2.5,b\n0.5,a\n4.5,b\n").string();
  run_study(small_study({{"data", table}}), out);
  const std::string before = read_file(out / "runs.csv");
  EXPECT_THAT([&] { run_study(small_study({{"data", table}, {"hidden", "5"}}), out); },
              ThrowsMessage<InputError>(HasSubstr("problems.t.hidden was [9] and is now [5]")));
  (void)folder.write("t.csv", "x,y\n1.5,a\n2.5,b\n0.5,a\n4.6,b\n");
  EXPECT_THAT([&] { run_study(small_study({{"data", table}}), out); },
              ThrowsMessage<InputError>(HasSubstr("data_hash")));
  EXPECT_EQ(read_file(out / "runs.csv"), before);
}

TEST(Folder, OfAFinishedStudyGetsNoNewWork) {
  const TempDir out;
  run_study(small_study(), out.path());
  const std::string before = read_file(out.path() / "runs.csv");
  fs::remove(out.path() / "runs.csv");
  run_study(small_study({{"threads", "1"}, {"algorithms", "gwo,abc"}}), out.path());
  EXPECT_EQ(read_file(out.path() / "runs.csv"), before);
  EXPECT_EQ(std::distance(fs::directory_iterator(out.path() / "journals"), {}), 1);
}

TEST(Journal, WhatIsCutOffOrCorruptedIsDoneAgain) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 20; ++trial) {
    const TempDir out;
    run_study(small_study(), out.path());
    const std::vector<CsvRow> runs = timeless_runs(out.path());
    const std::string curves = read_file(out.path() / "curves.csv");
    std::string bytes = read_file(only_journal(out.path()));
    const std::size_t place = random() % bytes.size();
    if (trial % 2 == 0) {
      bytes.resize(place);
    } else {
      bytes[place] ^= 0x10;
    }
    (void)out.write(only_journal(out.path()), bytes);
    run_study(small_study(), out.path());
    EXPECT_EQ(timeless_runs(out.path()), runs);
    EXPECT_EQ(read_file(out.path() / "curves.csv"), curves);
  }
}

TEST(Journal, KeepsTheWeights) {
  const TempDir out;
  const RunRecord record{7,
                         {{2, 3}, 40, 0.5, 0.25, {1.5F, -2}, {{20, 0.75}, {40, 0.5}}},
                         {{1, 2, 3, 4}},
                         {{5, 6, 7, 8, 9, 10}, {{1, 0, 11}}, {{0, 12, 13}}}};
  JournalWriter writer(out.path());
  writer.append(record);
  JournalIndex index(out.path());
  EXPECT_FALSE(index.has(7, {3, 2}));
  ASSERT_TRUE(index.has(7, {2, 3}));
  const RunRecord read = index.read(7, {2, 3});
  EXPECT_EQ(read.result.point, record.result.point);
  EXPECT_EQ(read.result.curve, record.result.curve);
  EXPECT_EQ(read.test.r2, 7);
  EXPECT_EQ(read.test.macro_f1, 10);
  EXPECT_THAT(read.test.confusion, testing::ElementsAre(testing::FieldsAre(1, 0, 11)));
  EXPECT_THAT(read.test.sample, testing::ElementsAre(testing::FieldsAre(0, 12, 13)));
}

/// Of the sample's four shards, two are done, one has failed and one was stopped.
TEST(Folder, TheSampleIsStillRead) {
  const TempDir out;
  const fs::path sample = project_file("tests/samples/results-2");
  fs::copy(sample, out.path(), fs::copy_options::recursive);
  fs::remove(out.path() / "runs.csv");
  const Status status = study_status(out.path());
  EXPECT_EQ(status.done, 2);
  EXPECT_EQ(status.failed, 1);
  EXPECT_EQ(status.begun, 1);
  expect_same_results(out.path(), sample);
}

}  // namespace
}  // namespace swarmfit::test
