// What the driver promises of every algorithm, seen from the objective's side.
#include <cmath>
#include <numeric>

#include "kernels/cpu/cpu_run.hpp"
#include "tests/kernels/subjects.hpp"

namespace swarmfit::test {
namespace {

using Function = std::function<float(std::span<const float>)>;

constexpr int kDim = 7;
constexpr float kInfinity = INFINITY;

float sphere(std::span<const float> x) { return std::inner_product(x.begin(), x.end(), x.begin(), 0.0F); }

// Each coordinate has a box of its own.
float lower_of(int j) { return -1 - static_cast<float>(j); }
float upper_of(int j) { return 0.5F + static_cast<float>(j * j); }

AlignedVector<float> box_of(const Search& search) {
  AlignedVector<float> bounds(std::size_t{kBoundRows} * search.stride);
  for (int j = 0; j < kDim; ++j) {
    bounds[j] = lower_of(j);
    bounds[search.stride + j] = upper_of(j);
  }
  return bounds;
}

class Witness final : public ObjectiveOf<float> {
 public:
  explicit Witness(Function function) : function_(std::move(function)) {}

  void score(const float* points, int stride, int count, float* losses) override {
    for (int i = 0; i < count; ++i, points += stride) {
      for (int j = 0; j < kDim; ++j) strays += points[j] >= lower_of(j) && points[j] <= upper_of(j) ? 0 : 1;
      losses[i] = function_({points, kDim});
      const float value = std::isfinite(losses[i]) ? losses[i] : kInfinity;
      if (best_so_far.empty() || value < best_so_far.back()) best_point.assign(points, points + kDim);
      best_so_far.push_back(best_so_far.empty() ? value : std::min(value, best_so_far.back()));
    }
  }

  int strays = 0;
  std::vector<float> best_so_far;
  std::vector<float> best_point;

 private:
  Function function_;
};

class Driver : public testing::TestWithParam<int> {
 protected:
  /// Runs a search, and checks the result against what the objective saw.
  static RunResult witnessed(const Function& function, SearchRequest request) {
    request.dim = kDim;
    request.widest = upper_of(kDim - 1) - lower_of(kDim - 1);
    const Search search = padded_for_cpu(plan_search(algorithm_catalog()[GetParam()], request));
    const AlignedVector<float> bounds = box_of(search);
    Witness witness(function);
    Crew crew(1);
    CpuRun run(chosen_instruction_set(), GetParam(), search, {}, bounds.data(), witness, crew);
    while (!run.finished()) run.step();

    RunResult result = run.result();
    EXPECT_EQ(witness.strays, 0);
    EXPECT_EQ(result.evaluations, std::ssize(witness.best_so_far));
    EXPECT_EQ(result.best, witness.best_so_far.back());
    EXPECT_EQ(result.point, witness.best_point);
    EXPECT_LE(std::ssize(result.curve), request.curve_points);
    EXPECT_EQ(result.curve.back().evaluations, result.evaluations);
    for (const CurvePoint point : result.curve)
      EXPECT_EQ(point.best, witness.best_so_far.at(point.evaluations - 1));
    return result;
  }

  static SearchRequest iterations(int count) {
    return {.agents = 12, .iterations = count, .curve_points = 9, .seed = 4};
  }
};

TEST_P(Driver, IterationsBuyOneBatchMoreThanTheirNumber) {
  EXPECT_EQ(witnessed(sphere, iterations(50)).evaluations, 12 * 51);
}

TEST_P(Driver, NoRunPassesItsEvaluations) {
  for (const int agents : {4, 5, 11, 40}) {
    for (const int budget : {120, 121, 159, 1003}) {
      const RunResult result =
          witnessed(sphere, {.agents = agents, .evaluations = budget, .curve_points = 500, .seed = 1});
      EXPECT_EQ(result.evaluations,
                algorithm_catalog()[GetParam()].fixed_cost ? budget / agents * agents : budget);
    }
  }
}

TEST_P(Driver, TheSearchImprovesOnItsStart) {
  const RunResult result = witnessed(sphere, iterations(200));
  EXPECT_LT(result.best, result.curve.front().best / 2);
}

TEST_P(Driver, AFlatObjectiveDoesNoHarm) {
  for (const float level : {0.0F, 3.0F, -3e38F}) {
    EXPECT_EQ(witnessed([&](auto) { return level; }, iterations(120)).best, level);
  }
}

TEST_P(Driver, AnObjectiveThatIsNeverFiniteDoesNoHarm) {
  for (const float level : {kInfinity, -kInfinity, std::nanf("")}) {
    EXPECT_EQ(witnessed([&](auto) { return level; }, iterations(120)).best, kInfinity);
  }
}

TEST_P(Driver, HolesInTheObjectiveDoNotStopTheSearch) {
  for (const float hole : {kInfinity, std::nanf(""), 3e38F}) {
    const RunResult result = witnessed([&](auto x) { return x[2] > 1 ? hole : sphere(x); }, iterations(200));
    EXPECT_LT(result.best, result.curve.front().best / 2);
  }
}

// A loss that was left over from before would be lower than any new one, and so be offered first.
TEST_P(Driver, RescoringLeavesNoOldLossAndMovesNoPoint) {
  float level = 0;
  const Function function = [&](auto x) { return level + sphere(x); };
  SearchRequest request = iterations(40);
  request.dim = kDim;
  Search search = padded_for_cpu(plan_search(algorithm_catalog()[GetParam()], request));
  search.picks = 2 * search.population;
  const AlignedVector<float> bounds = box_of(search);
  Witness witness(function);
  Crew crew(1);
  CpuRun run(chosen_instruction_set(), GetParam(), search, {}, bounds.data(), witness, crew);
  for (int step = 0; step < 6; ++step) run.step();
  const Snapshot before = run.snapshot();
  const std::vector<float> best = run.result().point;

  level = 1e5;
  run.rescore();
  EXPECT_EQ(run.snapshot().proposals, before.proposals);
  EXPECT_EQ(run.result().point, best);
  EXPECT_EQ(run.result().best, function(best));
  EXPECT_EQ(run.result().evaluations, std::ssize(witness.best_so_far));
  std::vector<Pick> picks(search.picks);
  std::vector<float> points(picks.size() * kDim);
  run.offer(picks.data(), points.data());
  for (std::size_t k = 0; k < picks.size() && picks[k].member != Pick::kNone; ++k)
    EXPECT_EQ(picks[k].loss, function({&points[k * kDim], kDim})) << k;
}

INSTANTIATE_TEST_SUITE_P(Of, Driver, every_algorithm(),
                         [](const auto& each) { return algorithm_name(each.param); });

}  // namespace
}  // namespace swarmfit::test
