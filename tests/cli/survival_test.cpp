// Whole processes that are killed, crowded, or denied their disk.
#include <spawn.h>

#include <csignal>
#include <random>
#include <thread>

#include "src/support/files.hpp"
#include "src/support/json.hpp"
#include "tests/cli/program.hpp"

namespace swarmfit::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Clock = std::chrono::steady_clock;

constexpr const char* kShortRuns = R"(
algorithms = ["gwo", "adam", "pso+sgd"]
runs = 30
agents = 8
iterations = 10
[[problem]]
data = "iris")";

/// Long enough to pause, and so to be checkpointed.
constexpr const char* kLongerRuns = R"(
algorithms = ["pso", "adam", "gwo+sgd"]
runs = 2
iterations = 400
threads = 2
checkpoint_seconds = 0.001
[[problem]]
data = "iris")";

class Survival : public Program {
 protected:
  /// Writes s.toml, and runs it in one go.
  void prepare(const std::string& study) const {
    (void)folder.write("s.toml", "device = 'cpu'\n" + study);
    ASSERT_EQ(swarmfit("run s.toml --out whole").status, 0);
  }

  void expect_finished() const {
    expect_same_results(out, folder.path() / "whole");
    EXPECT_THAT(entries_of(out / "checkpoints"), testing::IsEmpty());
    for (const fs::path& entry : entries_of(out)) EXPECT_NE(entry.extension(), kDraftSuffix);
  }

  /// The status is that of the last process to fail.
  [[nodiscard]] Reply at_once(const std::string& shards, const std::string& flags = "") const {
    return shell("for shard in " + shards +
                 R"(; do "$swarmfit_program" run s.toml --out r --threads 1 --shard $shard )" + flags +
                 R"( & all="$all $!"; done; for one in $all; do wait $one || bad=$?; done; exit ${bad:-0})");
  }

  /// Whether it was still alive.
  [[nodiscard]] bool run_and_kill(Clock::duration after) const {
    (void)shell("true");
    const char* words[] = {
        "sh", "-c", R"(cd "$scratch"; exec "$swarmfit_program" run s.toml --out r >log 2>&1)", nullptr};
    pid_t child = 0;
    if (posix_spawnp(&child, "sh", nullptr, nullptr, const_cast<char**>(words), environ) != 0)
      throw std::runtime_error("cannot start a shell");
    std::this_thread::sleep_for(after);
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(status == 0 || WTERMSIG(status) == SIGKILL) << read_file(folder.path() / "log");
    return status != 0;
  }

  const fs::path out = folder.path() / "r";
};

TEST_F(Survival, AHundredKillsChangeNothing) {
  const Clock::time_point start = Clock::now();
  prepare(kLongerRuns);
  Clock::duration longest = (Clock::now() - start) / 2;
  std::mt19937 random(4);
  for (int kills = 0; kills < 100;) {
    if (run_and_kill(longest * (random() % 1000) / 1000)) {
      ++kills;
      continue;
    }
    expect_finished();
    fs::remove_all(out);
    longest = longest * 9 / 10;
  }
  EXPECT_EQ(swarmfit("run s.toml --out r").status, 0);
  expect_finished();
}

TEST_F(Survival, SixtyFourShardsAtOnceLeaveTheWholeStudy) {
  prepare(kShortRuns);
  const Reply reply = at_once("$(seq -f %g/64 0 63)");
  EXPECT_EQ(reply.status, 0) << reply.err;
  expect_finished();
  EXPECT_EQ(entries_of(out / "journals").size(), 64);
}

TEST_F(Survival, ShardsMayAllExtendAStudyAtOnce) {
  prepare(kShortRuns);
  ASSERT_EQ(swarmfit("run s.toml --out r --runs 2 --algorithms adam").status, 0);
  const Reply reply = at_once("$(seq -f %g/8 0 7)");
  EXPECT_EQ(reply.status, 0) << reply.err;
  expect_finished();
}

TEST_F(Survival, TwoProcessesMayDoTheSameShard) {
  prepare(kLongerRuns);
  const Reply reply = at_once("0/2 0/2 1/2 1/2");
  EXPECT_EQ(reply.status, 0) << reply.err;
  expect_finished();
}

TEST_F(Survival, SignalsSaveAndExitWithTheirNumber) {
  // Random search is done at once, and the variant would take days.
  (void)folder.write(
      "s.toml",
      "algorithms = ['random', 'slow']\nruns = 1\nthreads = 1\niterations = 2\ndevice = 'cpu'\n"
      "[algorithm.slow]\nuse = 'gwo'\niterations = 1e9\n[[problem]]\ndata = 'iris'\n");
  for (const int number : {SIGINT, SIGTERM, SIGUSR1}) {
    fs::remove_all(out);
    const Reply reply = shell(R"sh("$swarmfit_program" run s.toml --out r & program=$!
      while kill -0 $program && [ -z "$(find r -name '*.journal' -size +100c)" ]; do sleep 0.01; done
      kill -)sh" + std::to_string(number) +
                              " $program; wait $program");
    EXPECT_EQ(reply.status, 128 + number) << reply.err;
    EXPECT_THAT(reply.err, HasSubstr("stopped, with the work saved"));
    const Json status = Json::parse(swarmfit("status r --json").out);
    EXPECT_EQ(status["jobs"][0]["done"], 1);
    EXPECT_EQ(status["done"], 1);
    EXPECT_EQ(timeless_runs(out).size(), 1);
  }
}

TEST_F(Survival, AFullDiskIsAClearErrorAndLosesNoRun) {
  if (shell("mkdir disk; unshare -rm mount -t tmpfs none disk").status != 0)
    GTEST_SKIP() << "no private mounts here";
  prepare(kShortRuns);
  // The disk grows until all fits, and so fills up at each kind of file.
  (void)folder.write("grow", R"sh(mount -t tmpfs -o size=4k none disk
    for size in $(seq 8 28 2000); do
      "$swarmfit_program" run s.toml --out disk/r 2>log >/dev/null && break
      echo "$? $(tail -n 1 log)"
      mount -o remount,size=${size}k disk
    done
    cp -r disk/r r)sh");
  std::istringstream lines(shell("unshare -rm sh grow").out);
  int failures = 0;
  for (std::string line; std::getline(lines, line); ++failures)
    EXPECT_THAT(line, testing::MatchesRegex("1 error: cannot write disk/r/.*: No space left on device"));
  EXPECT_GT(failures, 3);
  EXPECT_THAT(read_file(folder.path() / "log"), HasSubstr("already has 90 of the 90 runs"));
  expect_finished();
}

TEST_F(Survival, AReadOnlyFolderRefusesWorkButShowsItsStatus) {
  prepare(kShortRuns);
  const std::string limited =
      geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " : "";
  if (shell(limited + "true").status != 0) GTEST_SKIP() << "root may write anywhere";
  ASSERT_EQ(at_once("0/2").status, 0);
  fs::remove(out / "curves.csv");
  const auto read_only = [&](const std::string& words) {
    return shell("chmod -R a-w r; " + limited + "\"$swarmfit_program\" " + words +
                 "; code=$?; chmod -R u+w r; exit $code");
  };
  const Reply run = read_only("run s.toml --out r");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("r: cannot write there (Permission denied)"));
  const Reply status = read_only("status r");
  EXPECT_EQ(status.status, 0);
  EXPECT_THAT(status.out, HasSubstr("45 of 90 runs done, 0 begun, 45 missing, 0 failed"));
  EXPECT_THAT(status.err, HasSubstr("warning: the result files may lack finished runs"));
  EXPECT_EQ(at_once("1/2").status, 0);
  expect_finished();
}

TEST_F(Survival, ReportMergesFirst) {
  prepare(kShortRuns);
  const Reply reply = shell("cp -r whole r; rm r/*.csv; \"$swarmfit_program\" report r");
  EXPECT_EQ(reply.status, 0) << reply.err;
  expect_finished();
}

}  // namespace
}  // namespace swarmfit::test
