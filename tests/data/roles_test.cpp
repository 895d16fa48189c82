#include "tests/data/table_fixture.hpp"

namespace swarmfit::test {
namespace {

using Roles = TableTest;

TEST_F(Roles, NamesIgnoreCaseAndSpaceAndBeatNumbers) {
  EXPECT_EQ(load("a,Size,c\n1,2,3\n4,5,6\n", with({" size "})).schema.targets, Indices{1});
  EXPECT_EQ(load("a,b,c\n1,2,3\n4,5,6\n", with({"2"}, {"A"})).schema.features, Indices{2});
  EXPECT_EQ(load("3,b,label\n1,2,3\n4,5,6\n", with({"3"})).schema.targets, Indices{0});
  EXPECT_EQ(load("t,T,c\n1,2,3\n4,5,6\n", with({"T"})).schema.targets, Indices{1});
}

TEST_F(Roles, BadSettingsAreRefusedWhereTheyWereSet) {
  const std::string text = "width,b,b,kind\n1,2,3,x\n4,5,6,y\n";
  DataRequest request = with({"knd"});
  request.targets_origin = "s.toml:3";
  EXPECT_TRUE(says(refusal(text, request), "s.toml:3: --target 'knd'"));
  EXPECT_TRUE(says(refusal(text, request), "did you mean 'kind'?"));
  request = with({}, {"5"});
  request.ignored_origin = "s.toml:4";
  EXPECT_TRUE(says(refusal(text, request), "s.toml:4: --ignore '5'"));
  EXPECT_TRUE(says(refusal(text, with({"b"})), "t.csv:1: columns 2 and 3"));
  EXPECT_TRUE(says(refusal(text, with({"4"}, {"kind"})), "given twice"));
  EXPECT_TRUE(says(refusal(text, with({"4"}, {"1", "2", "3"})), "no input column"));
  EXPECT_TRUE(says(refusal(text, with({"1", "2"}, {}, Task::classification)), "takes one --target"));
  EXPECT_TRUE(says(refusal(text, with({}, {}, Task::regression)), "t.csv:2: 'x' in column 4"));
}

TEST_F(Roles, TheTargetIsTheLastColumnUnlessAnotherIsAsLikely) {
  EXPECT_EQ(load("1.5,2,3.5\n4.5,5,6.5\n").schema.targets, Indices{2});
  EXPECT_TRUE(says(refusal("x,k,y\n1,a,2\n3,b,4\n"), "--target 2"));
  EXPECT_EQ(load("x,class,y\n1,a,2\n3,b,4\n").schema.targets, Indices{1});
  EXPECT_EQ(load("x1,x2,Y1,Y2\n1,2,3,4\n5,6,7,8\n").schema.targets, (Indices{2, 3}));
  EXPECT_TRUE(says(refusal("1,2.5\n1,3.5\n2,4.5\n2,5.5\n"), "--target 1"));
  EXPECT_TRUE(says(refusal("x,kind,remark\n1,a,ok\n3,b,ok\n"), "--target 2"));
  EXPECT_TRUE(says(refusal("x,label,y\n1,0,2\n3,1,4\n"), "--target 2"));
}

TEST_F(Roles, TheTaskFollowsTheTarget) {
  const std::string codes = "x,y\n0.1,7\n0.2,2\n0.3,7\n0.4,2\n";
  EXPECT_EQ(load(codes).labels, (std::vector{0, 1, 0, 1}));
  EXPECT_TRUE(noted(load(codes), "chose classification"));
  EXPECT_EQ(load(codes, with({}, {}, Task::regression)).values, (Values{7, 2, 7, 2}));
  EXPECT_EQ(load("x,y\n1,1\n2,4\n3,9\n4,16\n").schema.task, Task::regression);
  EXPECT_EQ(load("x,y,z\n9,0,1\n8,1,2\n", with({"z", "y"})).values, (Values{1, 0, 2, 1}));
}

TEST_F(Roles, RowNumbersAreLeftOutButRealInputsStay) {
  const std::string rows = "1,9,a\n2,8,a\n3,9,a\n4,7,b\n5,8,b\n";
  for (const std::string header : {"Id,x,k\n", ",x,k\n", "Unnamed: 0,x,k\n", "n,x,k\n", ""}) {
    const Dataset dataset = load(header + rows);
    EXPECT_EQ(dataset.schema.features, Indices{1}) << header;
    EXPECT_TRUE(noted(dataset, "left out column 1"));
  }
  EXPECT_EQ(load("sample_id,x,k\ns7,1,a\ns3,2,b\n").schema.features, Indices{1});
  EXPECT_EQ(load("n,x,k\n" + rows, with({}, {"x"})).schema.features, Indices{0});
  EXPECT_EQ(load("day,x,y\n1,9,.1\n2,8,.2\n3,9,.3\n4,7,.4\n5,8,.5\n").schema.features, (Indices{0, 1}));
  EXPECT_EQ(load("ID,x,k\n1.5,1,a\n2.5,2,b\n").schema.features, (Indices{0, 1}));
}

TEST_F(Roles, SpellingsOfOneLabelAreMergedWithANote) {
  const Dataset text = load("x,k\n5,Cat\n2,\" cat \"\n3,\u00C9lan\n4,\u00E9lan\n");
  EXPECT_EQ(text.labels, (std::vector{0, 0, 1, 1}));
  EXPECT_TRUE(noted(text, "'cat' (first on line 3) as 'Cat'"));
  EXPECT_EQ(load("x,k\n5,1\n2,1.0\n3,0\n4,-0\n6,+1\n").schema.classes, (Names{"1", "0"}));
}

TEST_F(Roles, ALoneLabelInTheFirstRowIsNoted) {
  EXPECT_TRUE(noted(load("400,410,kind\n1,2,a\n3,4,a\n"), "only line 1 has the label 'kind'"));
  EXPECT_EQ(load("400,410,kind\n1,2,a\n3,4,b\n", with({"kind"})).rows, 2U);
}

TEST_F(Roles, RowsWithoutATargetAreLeftOutAndCounted) {
  const Dataset dataset = load("x,k\n1,a\n2,\n3,b\n4,?\n");
  EXPECT_EQ(dataset.inputs, (Values{1, 3}));
  EXPECT_TRUE(noted(dataset, "left out 2 rows without a target, from line 3"));
}

TEST_F(Roles, TextAndNamedInputsAreCategories) {
  DataRequest request = with({"y"});
  request.categorical = {"code"};
  const Dataset dataset = load("colour,code,y\nRed,7,0.5\nblue,3,1.5\nred,7.0,2.5\n,3,3.5\n", request);
  EXPECT_TRUE(same_cells(dataset.inputs, {0, 0, 1, 1, 0, 0, kGap, 1}));
  EXPECT_EQ(dataset.schema.categories.at(0), (Names{"Red", "blue"}));
  EXPECT_EQ(dataset.schema.categories.at(1), (Names{"7", "3"}));
}

TEST_F(Roles, NamesAndSerialNumbersAreLeftOutUnlessKept) {
  std::string text;
  for (int row = 0; row < 30; ++row)
    text += std::to_string(50000 + row * 37 % 101) + ",0.5,n" + std::to_string(row) +
            (row % 2 == 0 ? ",a\n" : ",b\n");
  DataRequest request = with({"4"});
  EXPECT_EQ(load(text, request).schema.features, Indices{1});
  EXPECT_TRUE(noted(load(text, request), "left out column 3: its text seldom repeats"));
  request.kept = {"1", "3"};
  EXPECT_EQ(load(text, request).schema.features, (Indices{0, 1, 2}));
}

TEST_F(Roles, BadLabelsAreRefused) {
  EXPECT_TRUE(says(refusal("x,k\n1,a\n2,\n3,?\n"), "is missing in all rows but 1"));
  EXPECT_TRUE(says(refusal("x,k\n1,0\n2,l\n3,1\n"), "t.csv:3: 'l' in column 2"));
  EXPECT_TRUE(says(refusal("x,k\n1,0.5\n2,oops\n3,1.5\n"), "t.csv:3: 'oops' in column 2"));
  EXPECT_TRUE(says(refusal("x,k\n1,a\n2,A\n"), "single class 'a'"));
}

TEST_F(Roles, AThousandClassesAreTheMost) {
  std::string text;
  for (int k = 0; k < 1000; ++k) text += "0.5,c" + std::to_string(k) + "\n";
  EXPECT_EQ(load(text, with({"2"})).schema.outputs(), 1000U);
  EXPECT_TRUE(says(refusal(text + "0.5,more\n", with({"2"})), "t.csv:1001: 'more'"));
}

}  // namespace
}  // namespace swarmfit::test
