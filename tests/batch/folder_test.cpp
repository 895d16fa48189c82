// Studies that grow, that are done in shards, and that are looked at half-way.
#include <random>

#include "src/batch/holdings.hpp"
#include "src/batch/shards.hpp"
#include "swarmfit/batch.hpp"
#include "swarmfit/error.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Batch : public testing::Test {
 protected:
  /// Returns the log.
  std::string run(const Flags& flags = {}, Shard shard = {}) const {
    std::string log;
    run_study(small_study(flags), out, {[&](const std::string& note) { log += note + "\n"; }}, shard);
    return log;
  }

  void expect_as_in_one_go(const Flags& flags = {}) const {
    const TempDir whole;
    run_study(small_study(flags), whole.path());
    expect_same_results(out, whole.path());
  }

  [[nodiscard]] std::vector<std::int64_t> counts() const {
    const Status status = study_status(out);
    return {status.done, status.missing, status.failed};
  }

  const TempDir folder;
  const fs::path out = folder.path() / "out";
};

auto done_missing_failed(int done, int missing, int failed) {
  return testing::ElementsAre(done, missing, failed);
}

TEST_F(Batch, AUsersOwnFolderOfFailuresStays) {
  run();
  fs::create_directory(out / "failures");
  const fs::path own = folder.write("out/failures/cases.json", "[1, 2]");
  run({{"runs", "4"}});
  EXPECT_EQ(read_file(own), "[1, 2]");
}

TEST_F(Batch, WithoutItsStudyFileAFolderTakesOnlyItsOwnStudy) {
  run({{"algorithms", "gwo"}});
  run({{"algorithms", "gwo,pso"}});
  fs::remove(out / "study.json");
  EXPECT_THAT([&] { run({{"seed", "2"}}); }, ThrowsMessage<InputError>(HasSubstr("a different study")));
  run({{"algorithms", "gwo"}});
  run({{"algorithms", "gwo"}, {"runs", "4"}});
  expect_as_in_one_go({{"algorithms", "gwo"}, {"runs", "4"}});
}

TEST_F(Batch, MoreRunsAlgorithmsAndValuesCostOnlyTheNewWork) {
  run({{"hidden", "2/3"}});
  const std::string first_row = read_file(out / "runs.csv").substr(0, 600);
  EXPECT_THAT(run({{"hidden", "2/3"}, {"runs", "4"}}), HasSubstr("\n4 runs on cpu"));
  const Flags grown{{"hidden", "2/3/4"}, {"runs", "4"}, {"algorithms", "gwo,pso,abc"}};
  EXPECT_THAT(run(grown), HasSubstr("\n20 runs on cpu"));
  EXPECT_THAT(read_file(out / "runs.csv"), testing::StartsWith(first_row));
  expect_as_in_one_go(grown);
}

TEST_F(Batch, AnyOtherChangeIsRefusedByName) {
  run();
  const std::string before = read_file(out / "study.json");
  const std::map<Flags, std::string> changes = {
      {{{"runs", "2"}}, "runs was 3 and is now 2"},
      {{{"algorithms", "gwo,pso"}}, "algorithms.abc was present and is now absent"},
      {{{"runs", "9"}, {"seed", "2"}}, "seed was 1 and is now 2"},
      {{{"abc.limit", "5"}}, "algorithms.abc.limit was 0.0 and is now 5.0"},
      {{{"sample", "20"}}, "algorithms.gwo.sample was absent and is now 20"},
      {{{"curve_points", "9"}}, "curve_points was 500 and is now 9"}};
  for (const auto& change : changes)
    EXPECT_THAT([&] { run(change.first); }, ThrowsMessage<InputError>(HasSubstr(change.second)));
  EXPECT_EQ(read_file(out / "study.json"), before);
}

TEST_F(Batch, ALoneRunsNetworkIsNotMixedWithALargerOne) {
  std::string table = "x,kind,y\n";
  for (int row = 0; row < 12; ++row)
    table += std::to_string(row % 5) + ",k" + std::to_string(row / 2) + (row % 2 == 0 ? ",a\n" : ",b\n");
  Flags flags{{"data", folder.write("t.csv", table)},
              {"runs", "1"},
              {"test", "0.7"},
              {"keep", "kind"},
              {"target", "y"}};
  run(flags);
  flags["runs"] = "2";
  EXPECT_THAT([&] { run(flags); }, ThrowsMessage<InputError>(HasSubstr("weights, and with these runs has")));
}

TEST_F(Batch, AStudyThatGrowsLargeKeepsItsCurvePoints) {
  run();
  run({{"runs", "20000"}}, {0, 10'000});
  EXPECT_EQ(read_manifest(out).json["settings"]["curve_points"], 500);
  EXPECT_GE(study_status(out).done, 6);
}

TEST(Shards, TakeEachRunOnceAndDifferByOneRunsCostAtMost) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const auto number = [&](unsigned least, unsigned span) {
      return std::to_string(least + random() % span);
    };
    const Plan plan(small_study({{"runs", number(1, 40)},
                                 {"folds", number(2, 3)},
                                 {"hidden", number(1, 9) + "/" + number(10, 300)},
                                 {"algorithms", "gwo,adam,abc"},
                                 {"gwo.iterations", number(2, 5000)}}));
    std::vector<double> loads(1 + random() % 70);
    std::vector<std::vector<RunId>> dealt(plan.jobs.size());
    deal_runs(plan, static_cast<int>(loads.size()), [&](std::size_t job, RunId id, int shard) {
      loads.at(shard) += run_cost(plan.jobs[job]);
      dealt[job].push_back(id);
    });
    double dearest = 0;
    for (std::size_t k = 0; k < dealt.size(); ++k) {
      EXPECT_EQ(dealt[k], plan.jobs[k].runs);
      dearest = std::max(dearest, run_cost(plan.jobs[k]));
    }
    EXPECT_LE(std::ranges::max(loads) - std::ranges::min(loads), dearest * (1 + 1e-12));
  }
}

TEST(Shards, AreWrittenFromZero) {
  EXPECT_EQ(Shard::parse("7/8", "").text(), "7/8");
  for (const char* text : {"8/8", "-1/8", "0/0", "3", "/", "1/2/3", "a/b", "1/99999999999", " 1/2"})
    EXPECT_THAT([&] { Shard::parse(text, "--shard"); }, ThrowsMessage<InputError>(HasSubstr("I from 0")))
        << text;
}

TEST_F(Batch, ShardsOfAnyCountAddUp) {
  EXPECT_THAT(run({}, {2, 3}), HasSubstr("2 of the study's 6 runs are done"));
  EXPECT_EQ(timeless_runs(out).size(), 2);
  EXPECT_THAT(counts(), done_missing_failed(2, 4, 0));
  run({}, {19, 20});
  for (const int index : {1, 0}) run({}, {index, 2});
  expect_as_in_one_go();
}

TEST_F(Batch, StatusMergesAJournalThatTheLastShardDidNotSee) {
  run({}, {0, 2});
  fs::rename(out / "journals", folder.path() / "hidden");
  run({}, {1, 2});
  fs::copy(folder.path() / "hidden", out / "journals");
  EXPECT_THAT(counts(), done_missing_failed(6, 0, 0));
  expect_as_in_one_go();

  const auto merged_at = fs::last_write_time(out / "runs.csv");
  study_status(out);
  EXPECT_EQ(fs::last_write_time(out / "runs.csv"), merged_at);
  fs::resize_file(out / "curves.csv", 100);
  merge_folder(out);
  expect_as_in_one_go();
}

TEST_F(Batch, ASlowShardDoesNotLeaveItsOlderMergeOnTop) {
  run({}, {0, 2});
  Holdings early(out);
  run({}, {1, 2});
  fs::remove(out / ".merged.json");
  publish(out, early, {});
  expect_as_in_one_go();
}

TEST_F(Batch, ResultFilesOutliveTheirJournals) {
  run();
  const fs::path journal = entries_of(out / "journals").front();
  fs::resize_file(journal, fs::file_size(journal) * 6 / 10);
  EXPECT_THAT(counts(), done_missing_failed(3, 3, 0));
  expect_as_in_one_go();
  fs::remove_all(out / "journals");
  fs::remove(out / ".merged.json");
  merge_folder(out);
  EXPECT_THAT(counts(), done_missing_failed(0, 6, 0));
  expect_as_in_one_go();
}

TEST_F(Batch, ADamagedStudyFileIsNoticedAndCostsNoRun) {
  run();
  const std::string sound = read_file(out / "study.json");
  std::string altered = sound;
  altered[altered.find("setosa")] = 'z';
  for (const std::string& text : {altered, sound.substr(0, 300), std::string()}) {
    (void)folder.write("out/study.json", text);
    EXPECT_THAT([&] { study_status(out); }, ThrowsMessage<InputError>(HasSubstr("damaged")));
    EXPECT_THAT([&] { run(); }, ThrowsMessage<InputError>(HasSubstr("remove it and run the study again")));
  }
  fs::remove(out / "study.json");
  EXPECT_THAT(run(), HasSubstr("already has 6 of the 6 runs"));
  expect_as_in_one_go();
}

TEST_F(Batch, StatusShowsAFailureUntilItsRunsAreDone) {
  const Observer breaking{.progress = [](double) { throw std::runtime_error("the card fell out"); }};
  EXPECT_THROW(run_study(small_study(), out, breaking, {1, 3}), std::runtime_error);
  run({}, {0, 3});
  EXPECT_THAT(counts(), done_missing_failed(2, 2, 2));
  EXPECT_THAT(study_status(out).failures,
              testing::ElementsAre(testing::FieldsAre("1/3", testing::_, "the card fell out")));
  run();
  EXPECT_THAT(counts(), done_missing_failed(6, 0, 0));
  EXPECT_FALSE(fs::exists(out / "failures"));
}

TEST_F(Batch, AStudyStoppedAgainAndAgainEndsTheSame) {
  const Flags flags{{"threads", "2"}, {"algorithms", "pso,adam,gwo+sgd"}, {"runs", "2"}};
  int stops = 0;
  for (int patience = 0; stops == patience; ++patience) {
    std::atomic<int> asked = 0;
    try {
      run_study(small_study(flags), out, {.stop = [&] { return ++asked > patience; }});
    } catch (const Interrupted&) {
      ++stops;
    }
  }
  EXPECT_GT(stops, 3);
  expect_as_in_one_go(flags);
  EXPECT_THAT(entries_of(out / "checkpoints"), testing::IsEmpty());
}

TEST_F(Batch, ALongRunGoesOnFromItsCheckpointOrStartsAgainIfThatIsDamaged) {
  const Flags flags{{"algorithms", "pso"}, {"runs", "1"}, {"agents", "40"}, {"iterations", "1500"}};
  for (const bool damaged : {false, true}) {
    fs::remove_all(out);
    std::atomic<bool> halfway = false;
    const Observer stopper{.progress = [&](double share) { halfway = share > 0.5; },
                           .stop = [&] { return halfway.load(); }};
    EXPECT_THROW(run_study(small_study(flags), out, stopper), Interrupted);
    EXPECT_EQ(study_status(out).begun, 1);
    const fs::path file = entries_of(out / "checkpoints").at(0);
    std::string bytes = read_file(file);
    if (damaged) bytes[bytes.size() / 2] ^= 1;
    (void)folder.write(file, bytes);

    int pauses = 0;
    run_study(small_study(flags), out, {.progress = [&](double) { ++pauses; }});
    // The whole run pauses six times.
    EXPECT_EQ(pauses >= 6, damaged) << pauses;
    expect_as_in_one_go(flags);
    EXPECT_FALSE(fs::exists(file));
  }
}

TEST_F(Batch, ADryRunCountsWhatIsLeftAndWritesNothing) {
  const Preview fresh = preview_study(small_study(), out);
  EXPECT_FALSE(fs::exists(out));
  ASSERT_EQ(fresh.jobs.size(), 2);
  EXPECT_THAT(fresh.jobs[1], testing::FieldsAre("iris", "abc", "cpu", 3, 3, 75, 88, testing::Gt(0),
                                                testing::Gt(8 * 75 * 4)));
  run();
  const std::string before = read_file(out / "study.json");
  const Preview longer = preview_study(small_study({{"runs", "303"}}), out);
  EXPECT_EQ(longer.jobs[0].to_do, 300);
  EXPECT_NEAR(longer.disk_bytes / fresh.disk_bytes, 100, 1e-9);
  EXPECT_GT(longer.seconds, fresh.seconds);
  EXPECT_EQ(read_file(out / "study.json"), before);
  EXPECT_THROW(preview_study(small_study({{"seed", "2"}}), out), InputError);
}

}  // namespace
}  // namespace swarmfit::test
