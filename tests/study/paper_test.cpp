// The paper's Iris network and algorithms, against values and runs from its authors' own code.
#include <cmath>

#include "kernels/cpu/cpu_network.hpp"
#include "kernels/cuda/device.hpp"
#include "src/data/builtin.hpp"
#include "src/study/plan.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

/// The authors' runs used the UCI file, which differs from the built-in table in rows 35 and 38.
std::string uci_iris(const TempDir& folder) {
  std::string text(find_builtin("iris")->csv);
  for (const std::string row : {"4.9,3.1,1.5,0.2,", "4.9,3.6,1.4,0.1,"})
    text.replace(text.find(row), row.size(), "4.9,3.1,1.5,0.1,");
  return folder.write("iris.csv", text).string();
}

Study paper_study(const TempDir& folder) {
  Study study = Study::load(project_file("configs/iris.toml"));
  study.set("data", uci_iris(folder), "");
  return study;
}

TEST(Paper, TheLossHasItsCheckValues) {
  const TempDir folder;
  const Plan plan(paper_study(folder));
  const NetworkProblem& problem = plan.tables.front().for_engines();
  std::vector<float> points(150);
  for (int n = 0; n < 75; ++n) points[75 + n] = static_cast<float>(std::sin(n + 1));
  Crew crew(1);
  for (const InstructionSet* code : instruction_sets()) {
    const auto data = std::make_shared<const LiveInputs>(
        problem.network, problem.training_set({}, code->tile_rows), code->tile_rows);
    float losses[2];
    NetworkObjective(*code, data, crew).score(points.data(), 75, 2, losses);
    EXPECT_EQ(losses[0], 0.75F);
    EXPECT_NEAR(losses[1], 0.716121028511, 2e-7);
  }
}

/// The share of pairs in which our run is the worse, ties counting half; 0.5 means no difference.
double share_worse(const std::vector<CsvRow>& ours, const std::vector<CsvRow>& theirs,
                   const std::string& algorithm, const std::string& problem, double floor) {
  const auto floored = [&](const std::vector<CsvRow>& rows) {
    std::vector<double> values;
    for (const CsvRow& row : rows) {
      if (row.at("algorithm").starts_with(algorithm) && row.at("problem") == problem)
        values.push_back(std::max(floor, std::stod(row.at("best"))));
    }
    EXPECT_GE(values.size(), 30);
    return values;
  };
  const std::vector<double> own = floored(ours);
  const std::vector<double> others = floored(theirs);
  double worse = 0;
  for (const double a : own) {
    for (const double b : others) worse += a > b ? 1 : a == b ? 0.5 : 0;
  }
  return worse / static_cast<double>(own.size() * others.size());
}

class AuthorsRuns : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() != "cpu" && find_cuda_devices().devices.empty()) GTEST_SKIP() << "no GPU";
  }

  /// `floor` is the value below which runs count as equal.
  void expect_alike(Study study, const std::string& problem, double floor, double margin) const {
    study.set("name", problem, "");
    study.set("algorithms", "hgs,gwo,archimedes,aquila,arithmetic", "");
    study.set(GetParam() == "cpu" ? "device" : "engine", GetParam().substr(GetParam().find('_') + 1), "");
    const std::vector<SummaryRow> summary = run_study(study, folder.path() / problem);
    const std::vector<CsvRow> ours = timeless_runs(folder.path() / problem);
    const std::vector<CsvRow> theirs = parse_csv(read_file(project_file("tests/samples/authors-runs.csv")));
    ASSERT_EQ(summary.size(), 5);
    for (const SummaryRow& row : summary) {
      const double worse = share_worse(ours, theirs, row.algorithm, problem, floor);
      RecordProperty(problem + "." + row.algorithm, std::to_string(worse));
      EXPECT_NEAR(worse, 0.5, margin) << row.algorithm << " on " << problem;
    }
  }

  const TempDir folder;
};

TEST_P(AuthorsRuns, HaveTheSameDistributionAsOursOnIris) {
  expect_alike(paper_study(folder), "iris", 1e-4, 0.3);
}

TEST_P(AuthorsRuns, HaveTheSameDistributionAsOursOnFunctions) {
  const std::tuple<std::string, const char*, double> problems[] = {
      {"sphere", "classical/F1", 1e-30},        {"rosenbrock", "classical/F5", 1e-4},
      {"rastrigin", "classical/F9", 1e-4},      {"schwefel226", "classical/F8", -4189.828872724 + 1e-2},
      {"shifted_sphere", "classical/F1", 1e-4}, {"shifted_rastrigin", "classical/F9", 1e-4}};
  for (const auto& [problem, function, floor] : problems) {
    Study study;
    const Flags flags{{"function", function}, {"shift", problem.starts_with("shifted") ? "true" : "false"},
                      {"dim", "10"},          {"runs", "90"},
                      {"iterations", "200"},  {"curve_points", "2"}};
    for (const auto& [key, text] : flags) study.set(key, text, "");
    expect_alike(study, problem, floor, 0.25);
  }
}

INSTANTIATE_TEST_SUITE_P(On, AuthorsRuns, testing::Values("cpu", "cuda_fused", "cuda_gemm"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace swarmfit::test
