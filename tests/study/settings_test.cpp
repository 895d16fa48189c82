#include "src/study/plan.hpp"
#include "swarmfit/error.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

using testing::HasSubstr;

struct BadStudy {
  std::string top;      // from line 2
  std::string problem;  // from line 12
  std::string message;
};

TEST(Settings, AFaultNamesItsLineAndItsFix) {
  const std::vector<BadStudy> cases = {
      {"agnets = 4", "", ":2: unknown key 'agnets'; did you mean 'agents'?"},
      {"hidden = [3]", "", ":2: 'hidden' does not belong here; move it under [[problem]]"},
      {"", "runs = 3", ":12: 'runs' does not belong here; move it to the top"},
      {"runs = 0", "", ":2: 'runs' cannot be 0; use a whole number from 1 to"},
      {"runs = 2.5", "", ":2: 'runs' cannot be 2.5"},
      {"runs = [1, 2]", "", ":2: give 'runs' one value"},
      {"runs = nan", "", ":2: 'runs' cannot be nan"},
      {"runs = ", "", ":2: "},
      {"seed = -1", "", ":2: 'seed' cannot be -1"},
      {"agents = 3", "", ":2: 'agents' cannot be 3; use a whole number from 4"},
      {"iterations = 1", "", ":2: 'iterations' cannot be 1"},
      {"iterations = 9\nevaluations = 900", "", "not both"},
      {"evaluations = 100", "", ":2: 100 evaluations do not buy 40 agents"},
      {"device = 'gpu'", "", ":2: unknown device 'gpu'"},
      {"device = 'cuda:x'", "", ":2: unknown device 'cuda:x'; GPUs are numbered"},
      {"engine = 'gem'", "", ":2: unknown engine 'gem'; did you mean 'gemm'?"},
      {"[algorithm.pos]", "",
       ":2: unknown algorithm 'pos' (a variant needs the key 'use'); did you mean 'pso'?"},
      {"[algorithm.pso]\ninertai = 1", "", ":3: unknown key 'inertai'; did you mean 'inertia'?"},
      {"[algorithm.pso]\npull = -1", "", ":3: 'pull' cannot be -1; use a number from 0 to 10"},
      {"[algorithm.gwo]\nuse = 'pso'", "", ":3: 'gwo' is another algorithm's name"},
      {"[algorithm.'gwo+lm']\nuse = 'pso'", "", ":3: 'gwo+lm' is another algorithm's name"},
      {"[algorithm.'lm+gwo']", "",
       ":2: 'lm+gwo' is no hybrid; name a population method and then a gradient method"},
      {"[algorithm.'gwo+adma']", "", ":2: unknown algorithm 'adma'; did you mean 'adam'?"},
      {"[algorithm.'gwo+']", "", ":2: unknown algorithm ''"},
      {"[algorithm.'gwo+lm+adam']", "", ":2: 'gwo+lm' is a hybrid itself"},
      {"[algorithm.loop]\nuse = 'loop+lm'", "", ":3: 'loop' is a hybrid itself"},
      {"[algorithm.'abc+lm']\nperiod = 5", "", ":3: 'period' has no use in a sequential hybrid"},
      {"[algorithm.lm]\nagents = 5", "", ":3: lm has no agents"},
      {"[algorithm.lm]\ndropout = 0.1", "", ":3: unknown key 'dropout'"},
      {"", "validation = 0.8", ":12: the validation and test rows leave none to train on"},
      {"", "validation = 0.001", ":12: a share of 0.001 holds out none"},
      {"", "coding = 'labels'\nloss = 'error-rate'", ":13: this loss needs one-hot targets"},
      {"", "target_accuracy = 95", ":12: 'target_accuracy' cannot be 95"},
      {"partition = 'gpu'", "", ":2: 'partition' does not belong here; move it under [slurm]"},
      {"[slurm]\npartiton = 'gpu'", "", ":3: unknown key 'partiton'; did you mean 'partition'?"},
      {"[problems]", "", ":2: unknown table 'problems'; did you mean 'problem'?"},
      {"", "activation = 'rellu'", ":12: unknown activation 'rellu'; did you mean 'relu'?"},
      {"", "hidden = [9, 0]", ":12: 'hidden' cannot be 0"},
      {"", "hidden = [100000, 100000]", ":12: the network has 10000900003 weights"},
      {"agents = 1000000", "hidden = [1000]", ":2: gwo on iris has 1000000 agents of 8003 weights"},
      {"", "bounds = [5, 5]", ":12: give 'bounds' a lower number and then a higher one"},
      {"", "test = 1", ":12: 'test' cannot be 1"},
      {"", "test = 0.001", ":12: a share of 0.001 holds out none"},
      {"", "folds = 151", ":12: 'folds' cannot be 151; use a whole number from 2 to 150"},
      {"", "folds = 5\ntest = 0.2", "not both"},
      {"", "target = 'specis'", "did you mean 'species'?"},
      {"", "loss = 'cross-entropy'\noutput = 'linear'", ":13: cross-entropy needs probabilities"},
      {"", "[[problem]]\ndata = 'iris'", ":12: two problems are named 'iris'"},
      {"", "[[problem]]\nname = 'b'", ":12: the problem has no table"},
      {"runs = 9000000", "folds = 5", ":2: the study has 45000000 runs in all"},
  };
  const TempDir folder;
  for (const BadStudy& bad : cases) {
    const std::string blank_lines(8 - std::ranges::count(bad.top, '\n'), '\n');
    const auto file = folder.write("study.toml", "algorithms = ['gwo']\n" + bad.top + blank_lines +
                                                     "[[problem]]\ndata = 'iris'\n" + bad.problem);
    EXPECT_THAT([&] { run_study(Study::load(file), folder.path() / "out"); },
                testing::ThrowsMessage<InputError>(
                    testing::AllOf(testing::StartsWith(file.string() + ":"), HasSubstr(bad.message))));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "out"));
  }
}

TEST(Settings, DefaultsAliasesAndVariants) {
  const TempDir folder;
  const Plan plan(
      Study::load(folder.write("study.toml",
                               "\xEF\xBB\xBF"
                               "algorithms = ['AO', 'aoa', 'big']\r\n[algorithm.big]\r\nuse = 'pso'\r\n"
                               "agents = 200\r\npull = 2\r\n[[problem]]\r\ndata = 'iris'\r\n")));
  ASSERT_EQ(plan.methods.size(), 3);
  EXPECT_EQ(plan.methods[0].name, "aquila");
  EXPECT_EQ(plan.methods[1].name, "archimedes");
  EXPECT_EQ(plan.jobs[0].search.budget, 40 * 501);
  EXPECT_EQ(plan.jobs[2].search.budget, 200 * 501);
  EXPECT_THAT(plan.methods[2].parameters, testing::ElementsAre(0.7298438, 0, 2, 0.2));
  EXPECT_EQ(plan.jobs[0].runs.size(), 30);
  EXPECT_EQ(plan.tables.front().for_engines().most_rows, 112);
}

TEST(Settings, AHybridStartsFromTheTablesOfItsHalves) {
  const TempDir folder;
  const Plan plan(Study::load(folder.write("study.toml", R"(
algorithms = ["big + SGD", "AO+lm", "arithmetic+lm", "levy-gwo+dni", "abc+lm"]
algorithm.big = {use = "pso", agents = 200, pull = 2}
algorithm.sgd = {learning_rate = 0.5, momentum = 0.3}
algorithm."big+sgd" = {momentum = 0.4, k = 2}
algorithm."arithmetic+lm" = {mu = 0.4, lm_mu = 7}
[[problem]]
data = "iris")")));
  const Job& first = plan.jobs[0];
  EXPECT_EQ(plan.methods[0].name, "big+sgd");
  EXPECT_EQ(first.budget(), 200 * 501);
  EXPECT_EQ(first.search.parameters[2], 2);
  EXPECT_EQ(first.descent.learning_rate, 0.5);
  EXPECT_EQ(first.descent.momentum, 0.4);
  EXPECT_EQ(first.search.picks, 2);
  EXPECT_EQ(plan.methods[1].name, "aquila+lm");
  EXPECT_EQ(plan.jobs[1].hybrid.steps, 3);
  EXPECT_EQ(plan.jobs[2].search.parameters[1], 0.4);
  EXPECT_EQ(plan.jobs[2].descent.mu, 7);
  EXPECT_EQ(plan.jobs[3].search.picks, 3);
  EXPECT_EQ(plan.jobs[4].hybrid.steps, 0);
  EXPECT_EQ(plan.jobs[4].search.budget, 20 * 501);
}

TEST(Settings, AFlagWinsOverTheKeyAndOverItsRival) {
  Study study = Study::load(project_file("configs/iris.toml"));
  study.set("evaluations", "1000", "--evaluations");
  study.set("folds", "5", "--folds");
  study.set("hidden", "6, 5", "--hidden");
  study.set("pso.pull", "1", "--set");
  const Plan plan(study);
  EXPECT_EQ(plan.jobs.front().search.iterations, 24);
  EXPECT_EQ(plan.jobs.front().runs.size(), 150);
  EXPECT_THAT(plan.tables.front().settings().widths, testing::ElementsAre(4, 6, 5, 3));
  EXPECT_EQ(plan.methods.back().parameters.at(2), 1);
}

TEST(Settings, DataIsFoundBesideTheStudyFile) {
  const TempDir folder;
  (void)folder.write("a/my table.csv", "x,y\n1.5,no\n2.5,yes\n0.5,no\n4.5,yes\n");
  const Plan plan(
      Study::load(folder.write("a/study.toml", "algorithms = ['gwo']\n[[problem]]\ndata = 'my table.csv'")));
  EXPECT_EQ(plan.tables.front().settings().name, "my table");
}

TEST(Settings, BoundsAreRoundedInward) {
  const Plan plan(small_study({{"bounds", "-0.1,0.1"}}));
  EXPECT_LE(plan.tables.front().for_engines().upper, 0.1);
  EXPECT_GE(plan.tables.front().for_engines().lower, -0.1);
}

TEST(Settings, EveryShippedConfigIsValid) {
  int configs = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(project_file("configs"))) {
    // Those that need fetched data are among the tests of functions.
    if (entry.path().extension() != ".toml" ||
        read_file(entry.path()).find("swarmfit fetch") != std::string::npos)
      continue;
    const Study study = Study::load(entry.path());
    EXPECT_NO_THROW(Plan{study}) << entry.path();
    ++configs;
  }
  EXPECT_GE(configs, 2);
}

}  // namespace
}  // namespace swarmfit::test
