#include "src/study/execute.hpp"
#include "swarmfit/error.hpp"
#include "tests/kernels/subjects.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const DeviceProperties kLargeCard{"large card", 132, 227 << 10, std::size_t{80} << 30};

std::vector<EngineKind> placed(Flags flags, const DeviceFinder& machine) {
  flags.merge(Flags{{"device", "auto"}, {"threads", "8"}, {"agents", "40"}, {"iterations", "500"}});
  Plan plan(small_study(flags));
  Engines engines(plan.device, machine);
  place_jobs(plan, engines);
  std::vector<EngineKind> kinds;
  kinds.reserve(plan.jobs.size());
  for (const Job& job : plan.jobs) kinds.push_back(job.engine);
  return kinds;
}

void run_on(const DeviceFinder& machine, Flags flags, const std::filesystem::path& out) {
  flags.merge(Flags{{"iterations", "2"}, {"hidden", "2"}, {"runs", "1"}, {"folds", "4"}});
  Plan plan(small_study(flags));
  execute(plan, out, {}, machine);
}

TEST(Auto, LeavesTheDriverAloneForASmallStudy) {
  const DeviceFinder forbidden = []() -> DeviceList { throw std::logic_error("the driver was started"); };
  EXPECT_THAT(placed({{"runs", "30"}}, forbidden), testing::Each(EngineKind::cpu));
}

TEST(Auto, SendsManySmallRunsToFusedAndLargeNetworksToGemm) {
  EXPECT_THAT(placed({{"runs", "30000"}}, machine_with({kLargeCard})), testing::Each(EngineKind::fused));
  EXPECT_THAT(placed({{"hidden", "512,512"}}, machine_with({kLargeCard})), testing::Each(EngineKind::gemm));
}

TEST(Auto, KeepsOneLongSmallRunOnTheCpu) {
  EXPECT_THAT(placed({{"runs", "1"}, {"hidden", "2"}, {"agents", "4"}, {"iterations", "50000000"}},
                     machine_with({kLargeCard})),
              testing::Each(EngineKind::cpu));
}

TEST(Auto, UsesTheCpuWhereThereIsNoGpu) {
  EXPECT_THAT(placed({{"runs", "30000"}}, machine_with({})), testing::Each(EngineKind::cpu));
}

TEST(Cuda, ThatIsAskedForAndAbsentIsAnError) {
  EXPECT_THAT([] { placed({{"device", "cuda"}}, machine_with({})); },
              ThrowsMessage<InputError>(HasSubstr("there is no driver")));
  EXPECT_THAT([] { placed({{"engine", "gemm"}}, machine_with({})); },
              ThrowsMessage<InputError>(HasSubstr("there is no driver")));
  EXPECT_THAT([] { placed({{"device", "cuda:1"}}, machine_with({kLargeCard})); },
              ThrowsMessage<InputError>(HasSubstr("there is no cuda:1")));
}

TEST(Cuda, FusedIsRefusedForARunThatDoesNotFit) {
  const TempDir out;
  EXPECT_THAT(
      [&] {
        run_on(machine_with({small_card()}), {{"device", "cuda"}, {"engine", "fused"}, {"hidden", "900"}},
               out.path());
      },
      ThrowsMessage<InputError>(HasSubstr("use engine 'gemm'")));
  EXPECT_TRUE(std::filesystem::is_empty(out.path()));
}

TEST(Cuda, UsesOnlyCardsOfOneModel) {
  const DeviceFinder machine = machine_with({small_card(), kLargeCard, kLargeCard});
  Engines all({}, machine);
  Engines first({.ordinal = 0}, machine);
  ASSERT_TRUE(all.gpu() != nullptr && first.gpu() != nullptr);
  EXPECT_EQ(all.gpu_description(), "2 x large card");
  EXPECT_EQ(first.gpu_description(), "1 x emulated card");
}

TEST(Cuda, PassesOverCardsThatAreBusyOrHaveLessMemory) {
  DeviceProperties busy = kLargeCard;
  busy.name = "busy card";
  DeviceProperties halved = small_card();
  halved.memory /= 2;
  Engines mixed({}, machine_with({busy, small_card(), halved}));
  Engines none({}, machine_with({busy}));
  ASSERT_TRUE(mixed.gpu() != nullptr && none.gpu() == nullptr);
  EXPECT_EQ(mixed.gpu_description(), "1 x emulated card");
  EXPECT_EQ(none.gpu_absence(), "busy card: it is busy");
}

TEST(Cuda, AStudyWithFoldsScoresOnTheGpuAsOnTheCpu) {
  for (const std::string engine : {"fused", "gemm"}) {
    const TempDir out;
    run_on(machine_with({small_card()}), {{"device", "cuda"}, {"engine", engine}}, out.path());
    const std::vector<CsvRow> runs = timeless_runs(out.path());
    ASSERT_EQ(runs.size(), 8);
    for (const CsvRow& run : runs) {
      EXPECT_EQ(run.at("device"), "cuda-" + engine);
      EXPECT_NEAR(std::stod(run.at("best")), std::stod(run.at("train_mse")), 1e-6);
    }
  }
}

TEST(Cuda, LeavesTheSolversOnTheCpuAndSaysSo) {
  const TempDir out;
  for (int start = 0; start < 2; ++start) {
    Plan plan(small_study({{"algorithms", "adam,lbfgs,gwo+sgd,gwo+lbfgs"},
                           {"device", "cuda"},
                           {"hidden", "2"},
                           {"runs", "1"}}));
    std::string log;
    const Outcome outcome = execute(plan, out.path(), {[&](const std::string& note) { log += note; }},
                                    machine_with({small_card()}));
    for (const CsvRow& run : timeless_runs(out.path()))
      EXPECT_EQ(run.at("device"), run.at("algorithm").ends_with("lbfgs") ? "cpu" : "cuda-fused");
    EXPECT_EQ(outcome.summary.size(), 4);
    EXPECT_THAT(log, HasSubstr(start == 0 ? "on the CPU, where lm, br and lbfgs solve: lbfgs, gwo+lbfgs"
                                          : "already has 4"));
  }
}

TEST(Resume, StaysOnTheKindOfDeviceThatItBeganOn) {
  const TempDir out;
  run_on(machine_with({small_card()}), {{"device", "cuda"}, {"engine", "gemm"}}, out.path());
  const std::vector<CsvRow> runs = timeless_runs(out.path());
  const std::filesystem::path journal = std::filesystem::directory_iterator(out.path() / "journals")->path();
  std::filesystem::resize_file(journal, std::filesystem::file_size(journal) / 3);

  EXPECT_THAT([&] { run_on(machine_with({}), {{"device", "auto"}}, out.path()); },
              ThrowsMessage<InputError>(HasSubstr("a CUDA GPU is needed")));
  EXPECT_THAT([&] { run_on(machine_with({}), {{"device", "cpu"}}, out.path()); },
              ThrowsMessage<InputError>(HasSubstr("it began on cuda-gemm")));
  EXPECT_THAT([&] { run_on(machine_with({kLargeCard}), {{"device", "auto"}}, out.path()); },
              ThrowsMessage<InputError>(HasSubstr("large card")));
  run_on(machine_with({small_card()}), {{"device", "auto"}}, out.path());
  EXPECT_EQ(timeless_runs(out.path()), runs);
}

}  // namespace
}  // namespace swarmfit::test
