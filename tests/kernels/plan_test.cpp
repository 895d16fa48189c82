#include "kernels/cuda/plan.hpp"

#include <climits>
#include <random>

#include "tests/kernels/subjects.hpp"

namespace swarmfit::test {
namespace {

constexpr std::size_t kKibibyte = 1024;
constexpr std::size_t kGibibyte = 1 << 30;

// Multiprocessors, opt-in shared memory for a block, and memory, as NVIDIA publishes them.
const DeviceProperties kCards[] = {{"T4", 40, 64 * kKibibyte, 15 * kGibibyte},
                                   {"V100", 80, 96 * kKibibyte, 16 * kGibibyte},
                                   {"RTX4090", 128, 99 * kKibibyte, 24 * kGibibyte},
                                   {"A100", 108, 163 * kKibibyte, 40 * kGibibyte},
                                   {"H100", 132, 227 * kKibibyte, 80 * kGibibyte}};

class Plans : public testing::TestWithParam<DeviceProperties> {
 protected:
  static void expect_valid_fused(const Job& job, const FusedPlan& plan) {
    const GpuLayout layout(job);
    EXPECT_NO_THROW(emulation::check_launch({plan.most_runs, 1, plan.threads, plan.shared_bytes},
                                            kFusedMostThreads, GetParam()));
    EXPECT_EQ(32 % plan.agent_lanes, 0);
    EXPECT_EQ(plan.buffer_at[0] % 16 + plan.buffer_at[1] % 16 + plan.state_at % 64, 0);
    const std::size_t buffers_end =
        plan.buffer_at[1] + std::size_t{16} * plan.threads * job.problem->network.buffer_units(1);
    EXPECT_LE(buffers_end, plan.state_at > 0 ? plan.state_at : plan.shared_bytes);
    EXPECT_LE(plan.state_at > 0 ? plan.state_at + layout.state_bytes : 0, plan.shared_bytes);
  }

  static void expect_valid_gemm(const Job& job, const GemmPlan& plan) {
    int written = 0;
    for (int left = GpuLayout(job).padded_rows; left > 0; left -= plan.tile_rows)
      written += ceil_div(std::min(left, plan.tile_rows), kLossChunkRows);
    EXPECT_EQ(plan.chunks, written);
    const GpuLayout layout(job);
    EXPECT_TRUE(plan.tile_rows > 0 && plan.tile_rows % 4 == 0 && plan.tile_rows <= layout.padded_rows);
    EXPECT_TRUE(plan.tile_agents > 0 && plan.tile_agents <= job.search.population);
    EXPECT_TRUE(plan.group == 1 || plan.tile_agents == job.search.population);
    // Kernels count a tile's values in an int.
    EXPECT_LT(std::max({plan.buffer_values[0], plan.buffer_values[1], plan.packed_values}), INT_MAX / 2);
    EXPECT_LT(plan.buffer_values[0] + plan.buffer_values[1], GetParam().memory / 16);
    for (const GpuStage& stage : emulation::emulated_kernels().programs[job.algorithm].iteration) {
      EXPECT_NO_THROW(emulation::check_launch(stage_shape(stage.info, layout.search, plan.group, GetParam()),
                                              kStageMostThreads, GetParam()));
    }
  }
};

TEST_P(Plans, AreValidForRandomShapes) {
  std::mt19937 random(11);
  const auto up_to = [&](int bits) { return 1 + static_cast<int>(random() % (2U << random() % bits)); };
  int fused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<int> widths(2 + random() % 3);
    for (int& width : widths) width = up_to(9);
    const Trial shape({.network = {widths},
                       .rows = up_to(21),
                       .algorithm = trial % static_cast<int>(algorithm_catalog().size()),
                       .agents = 3 + up_to(10)});
    SCOPED_TRACE(trial);
    expect_valid_gemm(shape.job(), plan_gemm(shape.job(), GetParam()));
    if (const auto plan = plan_fused(shape.job(), GetParam())) {
      ++fused;
      expect_valid_fused(shape.job(), *plan);
    }
  }
  EXPECT_GT(fused, 100);
}

TEST_P(Plans, IrisIsFusedForEveryAlgorithm) {
  for (int algorithm = 0; algorithm < std::ssize(algorithm_catalog()); ++algorithm) {
    const Trial iris(
        {.network = {{4, 9, 3}}, .rows = 150, .algorithm = algorithm, .agents = 40, .iterations = 500});
    EXPECT_EQ(preferred_gpu_engine(iris.job(), GetParam()), EngineKind::fused) << algorithm_name(algorithm);
  }
}

TEST_P(Plans, ThePapersIrisRunsTakeOneLaunch) {
  const Trial iris({.network = {{4, 9, 3}}, .rows = 150, .agents = 40, .iterations = 500});
  Job job = iris.job();
  job.engine = EngineKind::fused;
  EXPECT_GE(steps_per_burst(job, 30, GetParam()), 501);
}

TEST_P(Plans, ALargeNetworkGoesToGemmInShortBursts) {
  const Trial large({.network = {{784, 128, 10}}, .rows = 10'000, .agents = 128});
  Job job = large.job();
  job.engine = preferred_gpu_engine(job, GetParam());
  EXPECT_EQ(job.engine, EngineKind::gemm);
  EXPECT_EQ(plan_gemm(job, GetParam()).group, 1);
  EXPECT_EQ(steps_per_burst(job, 1, GetParam()), 1);
}

INSTANTIATE_TEST_SUITE_P(For, Plans, testing::ValuesIn(kCards),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace swarmfit::test
