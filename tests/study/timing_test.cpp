#include "src/timing/timing.hpp"

#include "src/timing/sweep.hpp"
#include "swarmfit/error.hpp"
#include "tests/kernels/subjects.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Study tiny_study(Flags flags = {}) {
  flags.merge(Flags{{"device", "auto"},
                    {"threads", "2"},
                    {"runs", "1"},
                    {"iterations", "2"},
                    {"hidden", "2"},
                    {"test", "0.9"}});
  return small_study(flags);
}

TEST(Timing, GivesEveryEngineTheSameWork) {
  const TempDir out;
  const std::vector<TimingRow> rows =
      time_study(tiny_study(), {2, "", out.path()}, {}, machine_with({small_card()}));
  const std::vector<CsvRow> lines = parse_csv(read_file(out.path() / "timing.csv"));
  ASSERT_EQ(rows.size(), 3 * 4);
  ASSERT_EQ(lines.size(), rows.size());
  const std::string settings[] = {"cpu1", "cpu2", "cuda-gemm", "cuda-fused"};
  const std::string algorithms[] = {"gwo", "abc", "all"};
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const TimingRow& baseline = rows[k / 4 * 4];
    EXPECT_EQ(lines[k].at("device") + lines[k].at("threads"), settings[k % 4]);
    EXPECT_EQ(lines[k].at("algorithm"), algorithms[k / 4]);
    EXPECT_EQ(rows[k].evaluations, k < 8 ? 24 : 48);
    EXPECT_NEAR(rows[k].median_loss, baseline.median_loss, 1e-5);
    EXPECT_EQ(rows[k].speedup, baseline.median_seconds / rows[k].median_seconds);
  }
  EXPECT_EQ(lines.back().at("hardware"), "1 x emulated card");
}

TEST(Timing, ItsLossIsThatOfARun) {
  const TempDir out;
  const Study study = tiny_study({{"device", "cpu"}, {"algorithms", "pso"}, {"runs", "5"}});
  EXPECT_EQ(time_study(study, {.repeats = 1}).front().median_loss,
            run_study(study, out.path()).front().median);
}

TEST(Timing, SaysWhyAnEngineIsLeftOutOfASweep) {
  std::string notes;
  const std::vector<TimingRow> rows =
      time_study(tiny_study({{"engine", "fused"}, {"threads", "1"}}), {1, "width=2,400", {}},
                 {[&](const std::string& text) { notes += text; }}, machine_with({small_card()}));
  std::vector<std::string> cells;
  cells.reserve(rows.size());
  for (const TimingRow& row : rows) cells.push_back(row.device + " " + std::to_string(row.value));
  EXPECT_THAT(cells, ElementsAre("cpu 2", "cuda-fused 2", "cpu 400"));
  EXPECT_THAT(notes, HasSubstr("cuda-fused is not timed for all on all at width = 400: a run is too large"));
}

TEST(Timing, CanLeaveTheCpuOut) {
  const Study study = tiny_study({{"algorithms", "pso"}});
  const TimingOptions options{.repeats = 1, .gpu_only = true};
  EXPECT_THAT(time_study(study, options, {}, machine_with({small_card()})),
              ElementsAre(testing::Field(&TimingRow::device, "cuda-gemm"),
                          testing::Field(&TimingRow::device, "cuda-fused")));
  EXPECT_THROW(time_study(study, options, {}, machine_with({})), InputError);
}

TEST(Timing, NeverReplacesAFile) {
  const TempDir out;
  const std::filesystem::path file = out.write("timing.csv", "precious");
  EXPECT_THROW(time_study(tiny_study({{"device", "cpu"}}), {1, "", out.path()}), InputError);
  EXPECT_EQ(read_file(file), "precious");
}

TEST(Sweep, ChangesOneSize) {
  const Study study = small_study({{"hidden", "8,5"}, {"test", "0"}});
  EXPECT_THAT(Sweep(study, "agents").values(), ElementsAre(4, 8, 32, 128));
  EXPECT_THAT(Sweep(study, "runs=9,2").values(), ElementsAre(2, 9));
  EXPECT_EQ(Sweep(study, "agents").plan(32).jobs.front().search.population, 32);
  EXPECT_EQ(Sweep(study, "runs").plan(7).jobs.front().runs.size(), 7);
  EXPECT_THAT(Sweep(study, "width").plan(3).tables.front().settings().widths, ElementsAre(4, 3, 3, 3));
  for (const int rows : {30, 600}) {
    const Plan plan = Sweep(study, "rows").plan(rows);
    EXPECT_EQ(plan.jobs.front().problem->most_rows, rows);
    EXPECT_EQ(std::ranges::count(plan.tables.front().settings().data.labels, 2), rows / 3);
  }
}

}  // namespace
}  // namespace swarmfit::test
