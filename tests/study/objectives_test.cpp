// Rare classes and long tables, through a study.
#include <fmt/core.h>

#include <cmath>

#include "swarmfit/error.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Three classes of 48, 6 and 6 rows, which overlap. Each row of `rare` comes `copies` times.
std::string lopsided_table(int copies = 1) {
  std::string text = "x,y,kind\n";
  for (int row = 0; row < 60; ++row) {
    const int kind = row % 10 == 3 ? 1 : row % 10 == 7 ? 2 : 0;
    for (int copy = 0; copy < (kind == 1 ? copies : 1); ++copy) {
      text += fmt::format("{:.3f},{:.3f},{}\n", std::sin(row * 1.7) + (kind == 1 ? 0.8 : 0),
                          std::cos(row * 2.9) + (kind == 2 ? 0.8 : 0),
                          kind == 0   ? "usual"
                          : kind == 1 ? "rare"
                                      : "odd");
    }
  }
  return text;
}

std::vector<SummaryRow> on_lopsided(Flags flags, int copies = 1) {
  const TempDir folder;
  flags.merge(Flags{{"data", folder.write("t.csv", lopsided_table(copies)).string()},
                    {"test", "0"},
                    {"runs", "1"},
                    {"hidden", "2"}});
  return run_study(small_study(flags), folder.path() / "out");
}

TEST(ClassWeights, AWholeWeightIsThatManyCopiesOfTheRows) {
  const Flags flags{{"algorithms", "random,rprop,lm,lbfgs"}, {"iterations", "4"}};
  Flags weighted = flags;
  weighted["class_weights"] = "rare=3";
  const std::vector<SummaryRow> found = on_lopsided(weighted);
  const std::vector<SummaryRow> expected = on_lopsided(flags, 3);
  for (std::size_t k = 0; k < found.size(); ++k)
    EXPECT_NEAR(found[k].best, expected[k].best, 1e-4 * expected[k].best) << found[k].algorithm;
}

TEST(ClassWeights, BalancedOnesAreTheInverseCounts) {
  EXPECT_FLOAT_EQ(on_lopsided({{"class_weights", "Balanced"}}).front().best,
                  on_lopsided({{"class_weights", "rare=8,odd=8"}}).front().best);
}

TEST(CountingLosses, AreOneLessTheirScores) {
  for (const char* test : {"0", "0.3"}) {
    const SummaryRow balanced = on_lopsided({{"loss", "balanced-accuracy"}, {"test", test}}).front();
    EXPECT_NEAR(balanced.best, 1 - balanced.train.balanced_accuracy, 1e-6);
    const SummaryRow f1 = on_lopsided({{"loss", "macro-f1"}, {"test", test}}).front();
    EXPECT_NEAR(f1.best, 1 - f1.train.macro_f1, 1e-6);
  }
}

TEST(Objectives, FaultsNameTheirCause) {
  const std::pair<Flags, const char*> cases[] = {
      {{{"class_weights", "rair=2"}}, "did you mean 'rare'"},
      {{{"class_weights", "2"}}, "a class and a number"},
      {{{"class_weights", "rare=0"}}, "cannot be 0"},
      {{{"class_weights", "rare=2,rare=3"}}, "two weights"},
      {{{"class_weights", "balanced"}, {"loss", "macro-f1"}}, "counts all classes alike"},
      {{{"class_weights", "balanced"}, {"target", "x"}}, "the task is regression"},
      {{{"loss", "macro-f1"}, {"algorithms", "adam"}}, "needs a gradient"},
      {{{"loss", "macro-f1"}, {"sample", "10"}}, "no mean over rows"},
      {{{"sample", "10"}, {"algorithms", "pso+adam"}}, "is a hybrid"}};
  for (const auto& each : cases)
    EXPECT_THAT([&] { on_lopsided(each.first); }, ThrowsMessage<InputError>(HasSubstr(each.second)));
}

TEST(Sample, TheReportedLossIsOnAllRowsAndWithinTheBudget) {
  const TempDir folder;
  Study study = small_study({{"sample", "16"}, {"algorithms", "pso,lshade"}, {"runs", "1"}});
  study.top.settings.erase("iterations");
  study.set("evaluations", "200", "--evaluations");
  for (const SummaryRow& row : run_study(study, folder.path())) {
    EXPECT_NEAR(row.best, row.train.mse, 1e-6);
    EXPECT_THAT(row.evaluations, testing::AllOf(testing::Le(200), testing::Ge(195)));
  }
}

}  // namespace
}  // namespace swarmfit::test
