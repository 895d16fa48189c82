#include "src/study/describe.hpp"
#include "swarmfit/error.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Study study_of(const std::string& text) { return Study::load(TempDir().write("study.toml", text)); }

std::vector<std::string> names_in(const Study& study, const char* part) {
  const Json settings = describe(Plan(study));
  std::vector<std::string> names;
  for (const auto& [name, value] : settings.at(part).items()) names.push_back(name);
  return names;
}

TEST(Sweeps, NameEachCombinationOfAProblem) {
  const Study study = study_of(R"(
algorithms = ["gwo"]
[[problem]]
data = "iris"
hidden = [[], [16, 8]]
activation = ["TANH", "relu"]
[[problem]]
data = "wine"
hidden = [4, 5]
l2 = [0.1]
[[problem]]
function = "classical/F1"
name = "bowl"
bounds = [[-1, 1], [-2.5, 3]])");
  EXPECT_THAT(names_in(study, "problems"),
              ElementsAre("iris (activation=tanh hidden=0)", "iris (activation=tanh hidden=16-8)",
                          "iris (activation=relu hidden=0)", "iris (activation=relu hidden=16-8)", "wine",
                          "bowl (bounds=-1:1)", "bowl (bounds=-2.5:3)"));
  EXPECT_THAT(Plan(study).tables[3].settings().widths, ElementsAre(4, 16, 8, 3));
}

TEST(Sweeps, RepeatOnlyTheMethodsThatASettingReaches) {
  const Study study = study_of(R"(
algorithms = ["AO", "big", "lm", "arithmetic+lm"]
agents = [10, 20]
algorithm.big = {use = "pso", agents = 200, inertia = [0.50, 1e-1]}
algorithm.arithmetic = {agents = 8, mu = [0.3, 0.4]}
algorithm.lm = {mu = [1, 2]}
[[problem]]
data = "iris")");
  EXPECT_THAT(
      names_in(study, "algorithms"),
      ElementsAre("aquila (agents=10)", "aquila (agents=20)", "big (inertia=0.5)", "big (inertia=0.1)",
                  "lm (mu=1)", "lm (mu=2)", "arithmetic+lm (arithmetic.mu=0.3 lm.mu=1)",
                  "arithmetic+lm (arithmetic.mu=0.3 lm.mu=2)", "arithmetic+lm (arithmetic.mu=0.4 lm.mu=1)",
                  "arithmetic+lm (arithmetic.mu=0.4 lm.mu=2)"));
}

TEST(Sweeps, GiveEachCombinationTheResultsOfItsOwnStudy) {
  const TempDir swept;
  run_study(small_study({{"algorithms", "pso"}, {"hidden", "2/3,2"}, {"pso.inertia", "0.4,0.60"}}),
            swept.path());
  std::vector<CsvRow> expected;
  for (const auto& [hidden, label] : Flags{{"2", "2"}, {"3,2", "3-2"}}) {
    for (const std::string inertia : {"0.4", "0.6"}) {
      const TempDir alone;
      run_study(small_study({{"algorithms", "pso"}, {"hidden", hidden}, {"pso.inertia", inertia}}),
                alone.path());
      for (CsvRow row : timeless_runs(alone.path())) {
        row["problem"] = "iris (hidden=" + label + ")";
        row["algorithm"] = "pso (inertia=" + inertia + ")";
        expected.push_back(row);
      }
    }
  }
  EXPECT_EQ(timeless_runs(swept.path()), expected);
}

TEST(Sweeps, RefuseABadValueAnywhereInAList) {
  const std::string many = "1,2,3,4,5,6,7,8,9,10,11";
  const std::map<Flags, std::string> cases = {
      {{{"activation", "tanh,rellu"}}, "--activation: unknown activation 'rellu'"},
      {{{"pso.pull", "1,-1"}}, "'pull' cannot be -1"},
      {{{"l2", "0.1,1e-1"}}, "'l2' lists 0.1 twice"},
      {{{"seed", "1,2"}}, "'seed' cannot be 1,2"},
      {{{"l2", many}, {"noise", many}, {"folds", many}}, "more than 1000 combinations"}};
  for (const auto& bad : cases)
    EXPECT_THAT([&] { Plan{small_study(bad.first)}; },
                testing::ThrowsMessage<InputError>(HasSubstr(bad.second)));
  EXPECT_THAT([] { study_of("[[problem]]\nhidden = [9, [4, 4]]"); },
              testing::ThrowsMessage<InputError>(HasSubstr(":2: ")));
  EXPECT_THAT([] { train(small_study({{"hidden", "2/3"}}), TempDir().path()); },
              testing::ThrowsMessage<InputError>(HasSubstr("a model is one network")));
}

TEST(Sweeps, SurviveBeingWrittenOutForAJob) {
  Study study =
      small_study({{"hidden", "2/3,2"}, {"algorithms", "a b,gwo"}, {"a b.use", "pso"}, {"a b.pull", "1,2"}});
  study.set("name", "line\nSTUDY\n\"q\" \\ 'é' $(x)", "");
  const std::string text = study.portable_text();
  EXPECT_THAT(text, testing::Not(HasSubstr("\nSTUDY")));
  EXPECT_EQ(describe(Plan(study_of(text))), describe(Plan(study)));
  study.set("name", "\xff", "");
  EXPECT_THROW((void)study.portable_text(), InputError);
}

}  // namespace
}  // namespace swarmfit::test
