// Every function on every engine, against values from the organisers' and the authors' own code.
#include <random>

#include "src/functions/catalog.hpp"
#include "src/selftest/function_cases.hpp"
#include "swarmfit/functions.hpp"
#include "tests/kernels/subjects.hpp"
#include "tests/support/cec_data.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

class FunctionValues : public EngineTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override { open(GetParam()); }

  /// In a box of no width, a search can only propose that point.
  [[nodiscard]] double value_at(FunctionProblem function, const std::vector<double>& point) const {
    function.lower = function.upper = point;
    function.noisy = false;
    return Trial({.algorithm = algorithm_named("random"), .agents = 1, .iterations = 1, .function = function})
        .run(subject())
        .front()
        .result.best;
  }

  void expect_values(const std::filesystem::path& file, const std::string& suite, std::size_t count) const {
    std::size_t checked = 0;
    for (const CsvRow& row : parse_csv(read_file(file))) {
      const std::string name = (row.at("function").starts_with('F') ? suite + "/" : "") + row.at("function");
      if (name == "cec2017/F2") continue;
      std::istringstream text(row.at("x"));
      const std::vector<double> point{std::istream_iterator<double>(text), {}};
      const double expected = std::stod(row.at("value"));
      EXPECT_NEAR(value_at(find_functions(name).front()->make(std::stoi(row.at("dim"))).problem, point),
                  expected, 1e-10 * std::max(1.0, std::abs(expected)))
          << name << " at " << row.at("x");
      ++checked;
    }
    EXPECT_EQ(checked, count);
  }
};

TEST_P(FunctionValues, ClassicalOnesMatch) {
  expect_values(project_file("tests/samples/classical-values.csv"), "classical", 349);
}

TEST_P(FunctionValues, Cec2017Matches) {
  const char* values = std::getenv("SWARMFIT_TEST_CEC_VALUES");
  if (cec_files().empty() || values == nullptr)
    GTEST_SKIP() << kNoCecFiles << ", or SWARMFIT_TEST_CEC_VALUES is not set";
  const DataFolder data(cec_files().parent_path());
  expect_values(values, "cec2017", 494);
}

TEST_P(FunctionValues, ALongProductDoesNotOverflowOnItsWay) {
  const FunctionProblem function = find_functions("classical/F2").front()->make(800).problem;
  std::vector<double> point(800, 10);
  EXPECT_EQ(value_at(function, point), INFINITY);
  std::fill(point.begin() + 400, point.end(), -0.1);
  EXPECT_NEAR(value_at(function, point), 4041, 1e-9);
  std::ranges::fill(point, 10);
  point.back() = 0;
  EXPECT_EQ(value_at(function, point), 7990);
}

TEST_P(FunctionValues, DenormalsAreKept) {
  EXPECT_EQ(value_at(find_functions("classical/F1").front()->make(2).problem, {0x1p-530, 0}), 0x1p-1060);
}

INSTANTIATE_TEST_SUITE_P(On, FunctionValues, testing::ValuesIn(kEngineNames),
                         [](const auto& each) { return each.param; });

void expect_true_minimum(const FunctionInfo& info, int dim) {
  const Benchmark known = info.make(dim);
  const BenchmarkFunction function(info.id, dim);
  const double margin = 1e-10 * std::max(1.0, std::abs(known.minimum));
  for (const std::vector<double>& point : known.minimisers)
    EXPECT_NEAR(function(point).front(), known.minimum, margin) << info.id;
  // Points at every distance from the minimiser.
  std::mt19937 random(dim);
  std::vector<double> points;
  for (int k = 0; k < 200; ++k) {
    for (int j = 0; j < dim; ++j) {
      const double anywhere =
          std::uniform_real_distribution(known.problem.lower[j], known.problem.upper[j])(random);
      points.push_back(std::lerp(known.minimisers.front()[j], anywhere, std::pow(0.1, k % 10)));
    }
  }
  EXPECT_GE(std::ranges::min(function(points)), known.minimum - margin) << info.id;
}

TEST(Functions, ClassicalOnesHaveTheirStatedMinima) {
  for (const FunctionInfo& info : function_catalog()) {
    if (info.suite() == "cec2017") continue;
    for (const int dim : info.dims.empty() ? std::vector{2, 7, 101} : info.dims)
      expect_true_minimum(info, dim);
  }
}

TEST(Functions, Cec2017HasItsStatedMinima) {
  if (cec_files().empty()) GTEST_SKIP() << kNoCecFiles;
  const DataFolder data(cec_files().parent_path());
  for (const FunctionInfo* info : find_functions("cec2017")) expect_true_minimum(*info, 10);
}

TEST(Functions, RunsAreTheSameOnAvx2AsOnAvx512) {
  if (find_instruction_set("avx512") == nullptr) GTEST_SKIP() << "this processor lacks avx512";
  CpuEngine wide(*find_instruction_set("avx512"), 1, kPlentyOfMemory);
  CpuEngine narrow(*find_instruction_set("avx2"), 2, kPlentyOfMemory);
  int turn = 0;
  for (TrialSetup setup : every_function()) {
    setup.algorithm = turn++ % static_cast<int>(algorithm_catalog().size());
    setup.iterations = 8;
    const Trial trial(setup);
    EXPECT_TRUE(same_result(trial.run({wide, EngineKind::cpu}).front().result,
                            trial.run({narrow, EngineKind::cpu}).front().result))
        << setup.function_name;
  }
}

TEST(Functions, ALargeRunIsTheSameWhateverTheThreads) {
  CpuEngine one(chosen_instruction_set(), 1, kPlentyOfMemory);
  CpuEngine three(chosen_instruction_set(), 3, kPlentyOfMemory);
  const Trial trial(on_rastrigin(3001, {.algorithm = algorithm_named("gwo"), .agents = 43, .iterations = 3}));
  EXPECT_TRUE(same_result(trial.run({one, EngineKind::cpu}).front().result,
                          trial.run({three, EngineKind::cpu}).front().result));
}

}  // namespace
}  // namespace swarmfit::test
