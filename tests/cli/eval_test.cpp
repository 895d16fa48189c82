#include "tests/cli/program.hpp"

namespace swarmfit::test {
namespace {

using testing::HasSubstr;

class Eval : public Program {
 protected:
  [[nodiscard]] Reply eval(const std::string& words, const std::string& input) const {
    (void)folder.write("points", input);
    return swarmfit("eval " + words + " <points");
  }
};

TEST_F(Eval, PrintsSeventeenDigitsHoweverThePointsAreSaved) {
  const Reply reply = eval("classical/F4 --dim 3",
                           "\xEF\xBB\xBF"
                           "1 -2 0.5\r\n\n  +0.1,0, 1e-3,,\r\n3\t4\t-5");
  EXPECT_EQ(reply.out, "2\n0.10000000000000001\n5\n");
  EXPECT_THAT(reply.err, HasSubstr("classical/F4 Schwefel 2.21"));
}

TEST_F(Eval, LeavesNoiseOut) { EXPECT_EQ(eval("classical/F7 --dim 2", "1 2\n").out, "33\n"); }

TEST_F(Eval, ReadsLinesThatStraddleItsBuffer) {
  std::string points;
  std::string values;
  for (int k = 0; k < 20000; ++k) {
    points += std::to_string(k) + " 1\n";
    values += std::to_string(k * k + 1) + "\n";
  }
  EXPECT_EQ(eval("classical/F1 --dim 2", points).out, values);
}

TEST_F(Eval, AnswersBeforeItsInputEnds) {
  const Reply reply = shell(
      R"(mkfifo in back; "$swarmfit_program" eval classical/F18 <in >back & exec 3>in; echo 0 -1 >&3; timeout 60 head -n 1 back)");
  EXPECT_EQ(reply.out, "3\n");
}

TEST_F(Eval, NamesTheLineOfABadPoint) {
  for (const auto& [input, message] : {std::pair{"1 2\n\n1 2 3\n", "line 3: the point has 3 coordinates"},
                                       {"1;2\n", "line 1: '1;2' is not"},
                                       {"1 nan\n", "'nan' is not a number"},
                                       {"1,,2\n", "a coordinate is empty"},
                                       {"+-1 2", "'+-1' is not"}}) {
    const Reply reply = eval("ackley --dim 2", input);
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.err, HasSubstr(message));
  }
  EXPECT_THAT(eval("ackley --dim 2", std::string(100000, '1')).err, HasSubstr("too long"));
  EXPECT_EQ(eval("classical/F1 --dim 2", "1 2\n3 x\n5 6\n").out, "5\n");
  EXPECT_THAT(eval("classical", "").err, HasSubstr("is a suite"));
  EXPECT_THAT(eval("ackley --dim 0", "").err, HasSubstr("no dimension 0"));
}

}  // namespace
}  // namespace swarmfit::test
