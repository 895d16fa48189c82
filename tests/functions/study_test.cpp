#include <cmath>

#include "src/study/plan.hpp"
#include "swarmfit/error.hpp"
#include "swarmfit/functions.hpp"
#include "tests/support/cec_data.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Study function_study(Flags flags) {
  flags.merge(Flags{{"algorithms", "gwo"}, {"runs", "3"}, {"device", "cpu"}});
  Study study;
  for (const auto& [key, text] : flags) study.set(key, text, "--" + key);
  return study;
}

std::vector<std::string> problem_names(const Flags& flags) {
  const Plan plan(function_study(flags));
  std::vector<std::string> names;
  names.reserve(plan.problems.size());
  for (const Problem* problem : plan.problems) names.push_back(problem->label.name);
  return names;
}

class FunctionStudy : public testing::Test {
 protected:
  [[nodiscard]] std::vector<CsvRow> table(const std::string& name) const {
    return parse_csv(read_file(out / name));
  }

  const TempDir folder;
  const std::filesystem::path out = folder.path() / "out";
};

TEST_F(FunctionStudy, NamesEachFunctionBesideItsNumber) {
  EXPECT_THAT(problem_names({{"function", "Classical/f9, levy13, classical/F17"}, {"dim", "3,5"}}),
              ElementsAre("classical/F9 Rastrigin 3D", "classical/F9 Rastrigin 5D", "levy13 3D", "levy13 5D",
                          "classical/F17 Branin 2D"));
  EXPECT_THAT(problem_names({{"function", "ackley"}, {"shift", "true"}}), ElementsAre("ackley 30D shifted"));
  EXPECT_THAT(problem_names({{"function", "ackley"}, {"name", "mine"}}), ElementsAre("mine"));
  EXPECT_EQ(problem_names({{"function", "classical,classical/F1"}}).size(), 23);
  EXPECT_EQ(problem_names({{"function", "classical/F16"}, {"bounds", "-0.5,1"}}).size(), 1);
}

TEST_F(FunctionStudy, RefusesWhatCannotBeDoneAndNamesTheFix) {
  const std::pair<Flags, const char*> cases[] = {
      {{{"function", "F9"}}, "classical/F9 Rastrigin, cec2017/F9 Levy"},
      {{{"function", "cec2017/F2"}}, "dropped from the suite"},
      {{{"function", "rastrign"}}, "did you mean 'rastrigin'"},
      {{{"function", "cec2017/F11"}, {"dim", "20"}}, "use 10, 30, 50, 100"},
      {{{"function", "cec2017"}, {"dim", "7"}}, "no dimension 7"},
      {{{"function", "classical/F16"}, {"dim", "30"}}, "no dimension 30; use 2"},
      {{{"function", "ackley"}, {"dim", "1"}}, "from 2"},
      {{{"function", "classical/F8"}, {"dim", "2"}, {"shift", "30,0"}}, "a lower minimum inside"},
      {{{"function", "classical"}, {"shift", "true"}}, "classical/F8 Schwefel would have"},
      {{{"function", "schwefel"}, {"bounds", "-600,600"}}, "a lower minimum inside"},
      {{{"function", "ackley"}, {"dim", "2"}, {"shift", "0,33"}}, "its minimum outside the box"},
      {{{"function", "classical/F19"}, {"bounds", "1,3"}}, "its minimum outside"},
      {{{"function", "ackley"}, {"shift", "1,2"}}, "each of the 30 dimensions"},
      {{{"function", "ackley"}, {"algorithms", "gwo+lm"}}, "use a population method alone"},
      {{{"function", "ackley"}, {"hidden", "3"}}, "'hidden' is for a table"},
      {{{"data", "iris"}, {"dim", "3"}}, "'dim' is for a function"},
      {{{"function", "ackley"}, {"protocol", "cec2017"}}, "remove 'protocol'"},
      {{{"function", "ackley"}, {"dim", "1000000"}, {"agents", "2000"}}, "fewer agents or dimensions"}};
  for (const auto& each : cases)
    EXPECT_THAT([&] { Plan{function_study(each.first)}; },
                testing::ThrowsMessage<InputError>(HasSubstr(each.second)));
}

TEST_F(FunctionStudy, AFlagGoesToTheProblemsOfItsKind) {
  Study study = Study::load(folder.write("mixed.toml",
                                         "algorithms = ['pso']\nruns = 1\niterations = 3\ndevice = 'cpu'\n"
                                         "[[problem]]\nfunction = 'ackley'\n[[problem]]\ndata = 'iris'\n"));
  study.set("dim", "4", "--dim");
  study.set("hidden", "2", "--hidden");
  run_study(study, out);
  const std::vector<CsvRow> runs = table("runs.csv");
  ASSERT_EQ(runs.size(), 2);
  EXPECT_EQ(runs[0].at("dim") + runs[0].at("train_mse"), "4");
  EXPECT_EQ(runs[1].at("problem") + runs[1].at("error"), "iris");
}

TEST_F(FunctionStudy, ReportsAPointWithItsExactValueAndError) {
  const Study study = function_study(
      {{"function", "styblinski_tang"}, {"dim", "2"}, {"shift", "1,-0.5"}, {"iterations", "20"}});
  run_study(study, out);
  const std::vector<CsvRow> runs = table("runs.csv");
  const std::vector<CsvRow> points = table("points.csv");
  ASSERT_EQ(runs.size(), 3);
  for (std::size_t k = 0; k < runs.size(); ++k) {
    double expected = 0;
    for (const double x : {std::stod(points[k].at("x1")) - 1, std::stod(points[k].at("x2")) + 0.5})
      expected += (std::pow(x, 4) - 16 * x * x + 5 * x) / 2;
    EXPECT_NEAR(std::stod(runs[k].at("best")), expected, 1e-12);
    EXPECT_NEAR(std::stod(runs[k].at("error")), expected + 78.33233140754282, 1e-12);
    EXPECT_EQ(runs[k].at("function_name"), "Styblinski-Tang");
  }
  EXPECT_EQ(table("curves.csv").back().at("best"), runs.back().at("best"));

  const std::string before = read_file(out / "runs.csv") + read_file(out / "points.csv");
  run_study(study, out);
  EXPECT_EQ(read_file(out / "runs.csv") + read_file(out / "points.csv"), before);
  Study other = study;
  other.set("shift", "1,0.5", "--shift");
  EXPECT_THAT([&] { run_study(other, out); }, testing::ThrowsMessage<InputError>(HasSubstr("shift was")));
}

TEST_F(FunctionStudy, TheUsualShiftHasItsCheckValues) {
  for (const auto& [name, expected] :
       {std::pair{"classical/F1", 6074.0625}, {"rastrigin", 144.565221681652}}) {
    const Plan plan(function_study({{"function", name}, {"dim", "10"}, {"shift", "true"}}));
    auto point = plan.problems.front()->describe().at("shift").get<std::vector<double>>();
    for (int j = 0; j < 10; ++j) point[j] = (j + 1) / 4.0 - point[j];
    EXPECT_NEAR(BenchmarkFunction(name, 10)(point).front(), expected, 1e-9);
  }
}

TEST_F(FunctionStudy, CentreBiasIsTheRatioOfFlooredMedianErrors) {
  Study study = Study::load(project_file("configs/centre-bias.toml"));
  for (const auto& [key, text] : Flags{{"function", "classical/F1"},
                                       {"dim", "10"},
                                       {"runs", "3"},
                                       {"algorithms", "gwo,pso"},
                                       {"device", "cpu"}})
    study.set(key, text, "");
  const std::vector<SummaryRow> summary = run_study(study, out);
  const std::vector<CsvRow> rows = table("centre-bias.csv");
  ASSERT_EQ(rows.size(), 2);
  ASSERT_LT(summary[0].median, 1e-8);
  EXPECT_DOUBLE_EQ(std::stod(rows[0].at("ratio")), summary[2].median / 1e-8);
  EXPECT_GT(summary[2].centre_bias, 1e4);
  EXPECT_EQ(rows[1].at("algorithm") + " " + rows[1].at("ratio"), "pso 1");
}

TEST_F(FunctionStudy, TheProtocolWritesItsFourteenCheckpoints) {
  if (cec_files().empty()) GTEST_SKIP() << kNoCecFiles;
  const DataFolder data(cec_files().parent_path());
  Study study = Study::load(project_file("configs/cec2017.toml"));
  for (const auto& [key, text] : Flags{{"function", "cec2017/F3"},
                                       {"dim", "2"},
                                       {"algorithms", "lshade,../odd"},
                                       {"../odd.use", "random"},
                                       {"device", "cpu"}})
    study.set(key, text, "");
  run_study(study, out);
  const auto matrix = [&](const std::string& name) {
    std::istringstream text(read_file(out / "cec2017" / name));
    return std::vector<double>{std::istream_iterator<double>(text), {}};
  };
  const std::vector<double> solved = matrix("lshade_3_2.txt");
  const std::vector<double> sampled = matrix("%2E%2E%2Fodd_3_2.txt");
  ASSERT_EQ(solved.size(), 14 * 51);
  ASSERT_EQ(sampled.size(), 14 * 51);
  EXPECT_THAT(std::vector(solved.end() - 51, solved.end()), testing::Each(0));

  const std::vector<CsvRow> runs = table("runs.csv");
  EXPECT_EQ(runs.front().at("stop") + runs.front().at("error"), "goal0");
  EXPECT_LT(std::stoi(runs.front().at("evaluations")), 20000);
  EXPECT_EQ(runs.back().at("evaluations"), "20000");
  const std::vector<int> marks{200,  400,   600,   1000,  2000,  4000,  6000,
                               8000, 10000, 12000, 14000, 16000, 18000, 20000};
  std::size_t compared = 0;
  for (const CsvRow& point : table("curves.csv")) {
    const auto mark = std::ranges::find(marks, std::stoi(point.at("evaluations")));
    if (point.at("algorithm") == "lshade" || mark == marks.end()) continue;
    EXPECT_EQ(sampled[51 * (mark - marks.begin()) + std::stoi(point.at("run")) - 1],
              std::stod(point.at("best")) - 300);
    ++compared;
  }
  EXPECT_EQ(compared, sampled.size());
  study.set("evaluations", "1999", "");
  EXPECT_THAT([&] { Plan{study}; }, testing::ThrowsMessage<InputError>(HasSubstr("a multiple of 100")));
  EXPECT_EQ(std::stod(table("cec2017/summary.csv").back().at("worst")),
            *std::max_element(sampled.end() - 51, sampled.end()));
}

TEST_F(FunctionStudy, ThePapersTablesHaveFiftyTwoFunctions) {
  if (cec_files().empty()) GTEST_SKIP() << kNoCecFiles;
  const DataFolder data(cec_files().parent_path());
  const auto jobs = [](const char* config) { return Plan(Study::load(project_file(config))).jobs.size(); };
  EXPECT_EQ(jobs("configs/eker/table5.toml") + jobs("configs/eker/table6.toml"), 52 * 4);
  EXPECT_EQ(jobs("configs/levy-gwo.toml"), 5 * 2 * 2);
  EXPECT_EQ(problem_names({{"function", "cec2017"}, {"dim", "2"}}).size(), 15);
}

}  // namespace
}  // namespace swarmfit::test
