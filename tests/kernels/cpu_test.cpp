#include <cmath>
#include <limits>

#include "kernels/cpu/cpu_network.hpp"
#include "tests/kernels/subjects.hpp"

namespace swarmfit::test {
namespace {

std::vector<TrialRun> run_on(const Trial& trial, const InstructionSet& code, int threads) {
  CpuEngine engine(code, threads, kPlentyOfMemory);
  return trial.run({engine, EngineKind::cpu});
}

void expect_same(const std::vector<TrialRun>& a, const std::vector<TrialRun>& b) {
  for (std::size_t k = 0; k < a.size(); ++k)
    EXPECT_TRUE(same_result(a[k].result, b[k].result)) << "run " << k + 1;
}

class Seed : public testing::TestWithParam<int> {};

TEST_P(Seed, FixesSmallRunsWhateverTheThreads) {
  const Trial trial({.shared_rows = false,
                     .algorithm = GetParam(),
                     .iterations = 40,
                     .runs = {{1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 1}}});
  expect_same(run_on(trial, chosen_instruction_set(), 1), run_on(trial, chosen_instruction_set(), 3));
}

// Large enough that both scoring and moving are shared, with several blocks of rows.
TEST_P(Seed, FixesALargeRunWhateverTheThreads) {
  const Trial trial(
      {.network = {{450, 12, 2}}, .rows = 250, .algorithm = GetParam(), .agents = 24, .iterations = 3});
  expect_same(run_on(trial, chosen_instruction_set(), 1), run_on(trial, chosen_instruction_set(), 3));
}

TEST_P(Seed, FixesRunsOnAvx2AsOnAvx512) {
  const InstructionSet* wide = find_instruction_set("avx512");
  if (wide == nullptr) GTEST_SKIP() << "this processor lacks AVX-512";
  int rows = 37;
  for (const reference::NetworkShape& network : every_objective({5, 9, 6, 3})) {
    const Trial trial({.network = network,
                       .rows = rows += 3,
                       .lower = -10,
                       .upper = 10,
                       .algorithm = GetParam(),
                       .iterations = 15});
    expect_same(run_on(trial, *wide, 1), run_on(trial, *find_instruction_set("avx2"), 1));
  }
}

TEST_P(Seed, ChangesTheRun) {
  const auto point = [](std::uint32_t seed) {
    return run_on(Trial({.algorithm = GetParam(), .seed = seed}), chosen_instruction_set(), 1)
        .front()
        .result.curve;
  };
  EXPECT_NE(point(1), point(2));
}

INSTANTIATE_TEST_SUITE_P(Of, Seed, every_algorithm(),
                         [](const auto& each) { return algorithm_name(each.param); });

TEST(Cpu, ActivationsAreWithinAMillionthOfTheTruth) {
  constexpr int kRows = 200'001;
  const auto input = [](int row) {
    const double place = (row - kRows / 2.0) / kRows;
    return static_cast<float>(3000 * place * place * place);
  };
  for (const InstructionSet* code : instruction_sets()) {
    SampleTable inputs(kRows, 1, code->tile_rows);
    for (int row = 0; row < kRows; ++row) *inputs.row_start(row) = input(row);
    for (const Activation activation : {Activation::logsig, Activation::tanh}) {
      const float identity[] = {1, 1, 0, 0};
      const SampleTable found =
          run_network(*code, Network({1, 1, 1}, activation, Activation::linear, Loss::mse), identity, inputs)
              .outputs;
      double worst = 0;
      for (int row = 0; row < kRows; ++row) {
        const double z = input(row);
        const double truth = activation == Activation::tanh ? std::tanh(z) : 1 / (1 + std::exp(-z));
        const double error = std::abs(*found.row_start(row) - truth);
        if (!(error <= worst)) worst = error;
      }
      EXPECT_LT(worst, 1e-6) << code->name;
    }
  }
}

TEST(Cpu, InputsThatAreAlwaysZeroAreLeftOutAndChangeNoLoss) {
  const reference::NetworkShape shape{{6, 3, 2}};
  const Network network(shape.widths, shape.hidden, shape.output, shape.loss);
  std::vector<float> point(network.dim());
  for (int k = 0; k < network.dim(); ++k) point[k] = static_cast<float>(std::sin(k));
  constexpr int kRows = 101;
  for (const InstructionSet* code : instruction_sets()) {
    const std::ptrdiff_t tile = code->tile_rows;
    TrainingSet set{{kRows, 6, code->tile_rows}, {kRows, 2, code->tile_rows}};
    reference::Rows inputs;
    for (int row = 0; row < kRows; ++row) {
      inputs.push_back({0, row / 128.0, -0.5, 0, row == kRows - 1 ? 1.0 : 0.0, 0});
      for (int k = 0; k < 6; ++k) set.inputs.row_start(row)[k * tile] = static_cast<float>(inputs[row][k]);
    }
    const auto data = std::make_shared<const LiveInputs>(network, set, code->tile_rows);
    Crew crew(1);
    float loss = 0;
    NetworkObjective(*code, data, crew).score(point.data(), network.dim(), 1, &loss);
    EXPECT_EQ(data->network().inputs(), 3);
    EXPECT_NEAR(
        loss,
        reference::network_loss(shape, {point.begin(), point.end()}, inputs, reference::Rows(kRows, {0, 0})),
        1e-6);
  }
}

TEST(Cpu, TheCallersDenormalsSurviveARun) {
  run_on(Trial({}), chosen_instruction_set(), 1);
  const volatile float smallest = std::numeric_limits<float>::min();
  EXPECT_GT(smallest / 4, 0);
}

TEST(Cpu, ARunLargerThanMemoryIsAnObstacle) {
  const Trial trial({.agents = 10'000});
  EXPECT_NE(CpuEngine(chosen_instruction_set(), 1, 1e5).obstacle(trial.job()).find("fewer agents"),
            std::string::npos);
}

TEST(Cpu, AListenersFailureStopsTheEngine) {
  const Trial trial({.runs = std::vector<RunId>(100)});
  std::atomic<int> calls = 0;
  const Listener failing{[&](const Job&, const RunResult&) {
    ++calls;
    throw std::runtime_error("disk full");
  }};
  EXPECT_THROW(CpuEngine(chosen_instruction_set(), 2, kPlentyOfMemory).run({&trial.job(), 1}, failing),
               std::runtime_error);
  EXPECT_LE(calls, 2);
}

TEST(Crew, NestedLoopsVisitEachItemOnce) {
  constexpr std::int64_t kInner = 300;
  Crew crew(4);
  for (const std::int64_t outer : {1, 3, 9}) {
    std::vector<int> visits(outer * kInner);
    crew.for_each(outer, [&](std::int64_t i) {
      crew.for_each(kInner, [&](std::int64_t j) { ++visits[i * kInner + j]; });
    });
    EXPECT_EQ(std::ranges::count(visits, 1), outer * kInner);
  }
}

}  // namespace
}  // namespace swarmfit::test
