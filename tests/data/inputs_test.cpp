#include "tests/data/table_fixture.hpp"

namespace swarmfit::test {
namespace {

class Inputs : public TableTest {
 protected:
  [[nodiscard]] Values inputs(std::string_view text) const {
    return load_inputs({file(text)}, schema_).inputs;
  }
  [[nodiscard]] std::string fault(std::string_view text) const {
    return refusal_of([&] { return inputs(text); });
  }

  Schema schema_ = load("id,kind,x,y\n1,a,1,2\n2,b,3,4\n", with({"kind"})).schema;
};

TEST_F(Inputs, HeadersMatchByName) {
  EXPECT_EQ(inputs("note,Y, X \nhello,6,5\n,8,7\n"), (Values{5, 6, 7, 8}));
  EXPECT_EQ(inputs("id,kind,x,y\n9,,5,6\n"), (Values{5, 6}));
  EXPECT_TRUE(says(fault("x,z\n5,6\n"), "t.csv:1: the model's input 'y'"));
  EXPECT_TRUE(says(fault("x,y,y\n5,6,7\n"), "both named 'y'"));
}

TEST_F(Inputs, UnicodeFormsOfANameAreOne) {
  const Dataset trained = load(
      "gr\u00F6\u00DFe,city,k\n9,Z\u00FCrich,caf\u00E9\n2,Zu\u0308rich,cafe\u0301\n3,\u30AC,\uFF21\uFF11\n"
      "4,\uFF76\uFF9E,a1\n5,7,\u3000A\u200B1\n6,\uFF17,cafe\n",
      with({"\uFF4B"}));
  EXPECT_EQ(trained.schema.classes, (Names{"caf\u00E9", "\uFF21\uFF11", "cafe"}));
  EXPECT_EQ(trained.labels, (std::vector{0, 0, 1, 1, 1, 2}));
  EXPECT_EQ(trained.schema.categories.at(1), (Names{"Z\u00FCrich", "\u30AC", "7"}));
  EXPECT_TRUE(noted(trained, "(first on line 3) as 'caf\u00E9'"));
  schema_ = trained.schema;
  EXPECT_EQ(inputs("\uFF43ity,GRO\u0308SSE\n\u30AB\u3099,8\nZU\u0308RICH,9\n"), (Values{8, 1, 9, 0}));
}

TEST_F(Inputs, OtherFilesMatchByPosition) {
  for (const char* text : {"9,a,5.5,6", "9,5.5,6", "5.5,6\n", "5,5;6"}) {
    EXPECT_EQ(inputs(text), (Values{5.5, 6})) << text;
  }
  EXPECT_TRUE(says(fault("1,2,3,4,5\n"), "t.csv:1: the number of columns is 5"));
  EXPECT_TRUE(says(fault("9,1,5,\n"), "t.csv:1: column 4 is empty"));
  EXPECT_TRUE(says(fault("5,oops\n"), "t.csv:1: 'oops' in column 2"));
  schema_ = load("1,2,a\n3,4,b\n").schema;
  EXPECT_EQ(inputs("p,q\n5,6\n"), (Values{5, 6}));
  EXPECT_EQ(inputs("5,6,\n"), (Values{5, 6}));
}

TEST_F(Inputs, ASingleColumnIsRead) {
  schema_ = load("air speed,y\n1,2.5\n2,3.5\n").schema;
  EXPECT_EQ(inputs("7"), Values{7});
  EXPECT_EQ(inputs("air speed\n1,5\n2,5\n"), (Values{1.5, 2.5}));
}

TEST_F(Inputs, DecimalCommasWithoutAHeaderAreNotTakenForTwoColumns) {
  for (const char* training : {"x,y\n1,2.5\n2,3.5\n", "1,2.5\n2,3.5\n"}) {
    schema_ = load(training).schema;
    EXPECT_TRUE(says(fault("1,5\n-2,25\n"), "t.csv:1: '1,5' may be one number with a decimal comma"));
    EXPECT_EQ(inputs("x,y\n1,5\n-2,25\n"), (Values{1, -2}));
    EXPECT_EQ(inputs("1,5\n2.5,3\n"), (Values{1, 2.5}));
    EXPECT_EQ(inputs("1;5\n2;3\n"), (Values{1, 2}));
  }
}

TEST_F(Inputs, AFirstRowOfCategoriesIsNeverLostAsAHeader) {
  const Dataset bare = load("a,b,yes\na,c,no\nd,b,yes\nd,c,no\n", with({"3"}));
  EXPECT_EQ(bare.rows, 4);
  EXPECT_EQ(load("p,q,r\na,b,yes\na,c,no\n", with({"3"})).rows, 2);
  schema_ = bare.schema;
  EXPECT_TRUE(says(fault("a,b\nd,c\n"), "t.csv:1: this line may be a header, or data"));
  EXPECT_EQ(inputs("p,q\na,b\nd,c\n"), (Values{0, 0, 1, 1}));
}

TEST_F(Inputs, RepeatedNamesNeedTheTrainingHeader) {
  schema_ = load("x,x,k\n1,2,a\n3,4,b\n").schema;
  EXPECT_EQ(inputs("x,x,k\n5,6,a\n"), (Values{5, 6}));
  EXPECT_TRUE(says(fault("x,k\n5,a\n"), "the model's input 'x'"));
}

}  // namespace
}  // namespace swarmfit::test
