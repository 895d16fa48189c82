#include <fmt/core.h>

#include "swarmfit/error.hpp"
#include "swarmfit/predict.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// `turned` has the columns and the rows, and so the classes and the categories, in another order.
std::string parts_table(bool turned) {
  std::string text = turned ? "grade,metal,extra,length\n" : "length,metal,grade\n";
  for (int k = 0; k < 62; ++k) {
    const int row = turned ? 61 - k : k;
    const std::string length = row % 13 == 5 ? "" : fmt::to_string(row % 7 + 0.5);
    const char* metal = row % 3 == 0 ? "tin" : row % 3 == 1 ? "zinc" : "lead";
    const char* grade = row % 7 + row % 3 > 3 ? "good" : "poor";
    text += turned ? fmt::format("{},{},{},{}\n", grade, metal, row % 4, length)
                   : fmt::format("{},{},{}\n", length, metal, grade);
  }
  return text;
}

class WarmStart : public testing::Test {
 protected:
  Training trained(const std::string& out, Flags flags) {
    flags.merge(Flags{{"data", table_}, {"algorithms", "pso"}, {"runs", "2"}});
    if (!flags.contains("start")) flags["target"] = "grade";
    return train(small_study(flags), folder_.path() / out);
  }

  Training from_first(Flags flags) {
    flags["start"] = (folder_.path() / "first").string();
    return trained("next" + std::to_string(++count_), flags);
  }

  TempDir folder_;
  std::string table_ = folder_.write("parts.csv", parts_table(false)).string();
  int count_ = 0;
};

/// Steps this small leave the weights as they are.
const Flags kStandStill{{"algorithms", "sgd"}, {"sgd.learning_rate", "1e-12"}, {"iterations", "1"}};

TEST_F(WarmStart, NoMethodEndsWorseThanItBegan) {
  const Training first = trained("first", {{"hidden", "3"}, {"iterations", "40"}});
  const Training next = from_first({{"algorithms", "gwo,abc,lshade,adam,lm,pso+adam"}, {"iterations", "30"}});
  for (const SummaryRow& row : next.summary) EXPECT_LE(row.worst, first.train.mse + 1e-6) << row.algorithm;
  EXPECT_LT(next.train.mse, first.train.mse);
  EXPECT_LE(from_first({{"sample", "4"}}).train.mse, first.train.mse + 1e-6);
}

TEST_F(WarmStart, OnTheSameTableEveryRunHoldsOutTheRowsThatTheModelNeverSaw) {
  const Training first = trained("first", {{"folds", "3"}, {"seed", "5"}});
  Flags flags = kStandStill;
  flags["seed"] = "9";
  EXPECT_NEAR(from_first(flags).summary.front().test.mse, first.test.mse, 1e-6);
  flags["start"] = (folder_.path() / "next1").string();
  EXPECT_NEAR(trained("third", flags).test.mse, first.test.mse, 1e-6);
}

TEST_F(WarmStart, ColumnsClassesAndCategoriesGoByTheirNames) {
  const Training first = trained("first", {{"test", "0"}, {"iterations", "40"}});
  Flags flags = kStandStill;
  flags.merge(Flags{{"data", folder_.write("turned.csv", parts_table(true)).string()}, {"test", "0"}});
  EXPECT_NEAR(from_first(flags).train.mse, first.train.mse, 1e-6);
  EXPECT_EQ(predict(folder_.path() / "next1", table_).labels,
            predict(folder_.path() / "first", table_).labels);
}

TEST_F(WarmStart, FaultsNameTheirCause) {
  trained("first", {});
  const auto other = [&](const char* name, const std::string& text) {
    return folder_.write(name, text).string();
  };
  std::string other_lengths = parts_table(false);
  std::ranges::replace(other_lengths, '5', '7');
  const std::pair<Flags, const char*> cases[] = {
      {{{"hidden", "4"}}, "has hidden 9"},
      {{{"scale", "none"}}, "keeps its scaling"},
      {{{"bounds", "-0.01,0.01"}}, "widen 'bounds'"},
      {{{"folds", "3"}}, "only the rows that it was kept from"},
      {{{"test", "0.5"}}, "only the rows that it was kept from"},
      {{{"validation", "0.2"}}, "would serve for validation"},
      {{{"data", other("same-labels.csv", other_lengths)}}, "comes from another table"},
      {{{"ignore", "metal"}}, "metal"},
      {{{"data", other("a.csv", parts_table(true))}}, "comes from another table"},
      {{{"data", other("b.csv", parts_table(false) + "1.5,tin,fair\n")}}, "no output for the class 'fair'"}};
  for (const auto& each : cases)
    EXPECT_THAT([&] { from_first(each.first); }, ThrowsMessage<InputError>(HasSubstr(each.second)));
}

}  // namespace
}  // namespace swarmfit::test
