#include <unistd.h>

#include <array>
#include <random>
#include <utility>

#include "tests/data/table_fixture.hpp"

namespace swarmfit::test {
namespace {

using Reading = TableTest;

TEST_F(Reading, SavedFormsGiveTheSameTable) {
  for (const char* text : {
           "x,y,kind\n1.5,2,a\n-3,0.25,b\n",
           "1.5,2,a\n-3,0.25,b",
           "\xEF\xBB\xBF+1.5,2.,a\r\n-3e0,.25,b\r\n",
           "x;y;kind\r1,5 ;2 ;a\r-3 ;0,25 ;b\r",
           "x,y,kind\n\"1,5\",2,a\n-3,\"0,25\",b\n",
           "x\ty\tkind\n1.5\t\t2\ta\n-3\t0.25\tb\n",
           "# made in 2020\n  1.5   2     a  \n -3     0.25\t\"b\"\n",
           "1,5 2 a\n-3 0,25 b\n",
           "x, y, kind,,\n\n1.5, 2, a,,\n,,,,\n-3, 0.25, b,,\n,,,,\n",
           "Title;;\nYear;2024;\n;;\nx;y;kind\n1.5;2;a\n-3;0.25;b\n",
           "\"Big\" title\nOne, two, three\n\nx,y,kind\n1.5,2,a\n-3,0.25,b\n",
           "Title\n1.5,2,a\n-3,0.25,b\n",
           ",x,y,kind\n,1.5,2,a\n,-3,0.25,b\n",
           "400,410,label\n1.5,2,a\n-3,0.25,b\n",
           "Na,y,kind\n1.5\u00A0,2,a\n\u22123,0.25,b\n",
       }) {
    SCOPED_TRACE(text);
    const Dataset dataset = load(text);
    EXPECT_EQ(dataset.inputs, (Values{1.5, 2, -3, 0.25}));
    EXPECT_EQ(dataset.schema.classes, (Names{"a", "b"}));
  }
}

TEST_F(Reading, QuotesHoldSeparatorsQuotesAndLineBreaks) {
  EXPECT_EQ(load("x,y\n1,\"a, \"\"b\"\"\"\n2,\"c\r\nd\"\n").schema.classes, (Names{"a, \"b\"", "c\nd"}));
  EXPECT_TRUE(says(refusal("x,y\n1,\"c\r\nd\"\noops,e\n2,e\n"), "t.csv:4: 'oops'"));
}

TEST_F(Reading, NumbersInALabelDoNotMakeSpacesTheSeparator) {
  EXPECT_EQ(load("1\tclass 1\n2\tclass 2\n").schema.classes, (Names{"class 1", "class 2"}));
}

TEST_F(Reading, DefaultPandasNamesAreAHeader) {
  const Dataset dataset = load(",0,1,2,3\n0,5,6,7,0.5\n1,8,9,1,1.5\n");
  EXPECT_EQ(dataset.inputs, (Values{5, 6, 7, 8, 9, 1}));
  EXPECT_TRUE(noted(dataset, "line 1 as the header"));
}

TEST_F(Reading, NumbersAtTheEdgesOfTheirRange) {
  EXPECT_EQ(load("1e-999,a\n12345678901234567890,b\n").inputs, (Values{0, 12345678901234567890.0}));
}

TEST_F(Reading, RefusalsNameThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "t.csv: the file is empty"},
      {",,\n \n", "t.csv: the file is empty"},
      {"x,y\n", "t.csv:1: there is a header but no data"},
      {"x,y\n1,a\n", "t.csv:2: this is the only row"},
      {"x\n1\n2\n", "no input column"},
      {"x,y,k\n1,2,a\n3,b\n4,5,b\n", "t.csv:3: the row that starts with '3' has 2 cells"},
      {"x,y,k\n1,2,a\n3,4,b,5\n4,5,b\n", "t.csv:3: the row that starts with '3' has 4 cells"},
      {"1,2\n1,2,a\n3,4,b\n", "t.csv:1: the row"},
      {"a,1\na,1,2\nb,3,4\n", "t.csv:1: the row"},
      {"x,y,k\nstray\n1,2,a\n3,4,b\n", "t.csv:2: the row"},
      {"x,y\n1,2,a\n3,4,b\n", "t.csv:1: the row"},
      {"1,oops,a\n1,2,a\n3,4,b\n", "t.csv:1: 'oops' in column 2"},
      {"oops,a\n1,a\n3,b\n", "t.csv:1: 'oops' in column 1"},
      {"x,y,k\ncm,cm,-\n1,2,a\n3,4,b\n5,6,b\n", "t.csv:2: 'cm'"},
      {"x;k\n45%;a\n7%;b\n", "t.csv:2: '45%' in column 1 ('x') is not a plain number"},
      {"x,k\n1,a\ninf,b\n2,b\n", "t.csv:3: 'inf' in column 1 ('x') is not a finite number"},
      {"x,k\n1,a\n1e39,b\n", "t.csv:3: '1e39' in column 1 ('x') is beyond"},
      {"x,k\n1,a\n-1e999,b\n", "t.csv:3: '-1e999' in column 1 ('x') is beyond"},
      {"x;k\n1,234;a\n5;b\n", "t.csv:2: column 1 ('x') has '1,234', where the comma"},
      {"x;k\n1,5;a\n1.234;b\n", "t.csv:3: column 1 ('x') has '1.234' with a point"},
      {"x;k\n1;a\n1,234.5;b\n2;b\n", "without thousands separators"},
      {"x,k\n1,a\n\uFF12.\uFF15,b\n3,b\n",
       "t.csv:3: '\uFF12.\uFF15' in column 1 ('x') is not a plain number"},
      {"x,k\n\uFF11,a\n\uFF12,b\n", "ASCII digits"},
      {"1  2  a\n3\u00A0\u00A04  b\n5  6  b\n", "no-break spaces"},
      {std::string("x,k\n1,a\n2,\0\n", 12), "t.csv:3: there is a zero byte"},
      {"id,x,label\na,1,1.5\nb,2,2.5\nTotal:,3,4\n",
       "t.csv:4: 'Total:' in column 1 ('id') looks like a row of totals"},
      {"x,k\n1,\"a\n2,b\n", "t.csv:2: a quote opens"},
      {"x,k\n1,a\n2,caf\xE9\n", "t.csv:3: byte 0xE9 is not UTF-8"},
      {"x,k\n1,\xED\xA0\x80\n", "t.csv:2: byte 0xED is not UTF-8"},
      {std::string("\x7F"
                   "ELF\0",
                   5),
       "t.csv: this is a binary"},
      {std::string("PK\3\4\0", 5), "t.csv: this is not a zip file, or it is damaged"},
  };
  for (const auto& [text, expected] : cases) EXPECT_TRUE(says(refusal(text), expected)) << text;
}

TEST_F(Reading, MissingCellsAreGapsAndAreCounted) {
  const Dataset dataset = load("?,?,a\n1,,a\nNA,4,b\n");
  EXPECT_TRUE(same_cells(dataset.inputs, {kGap, kGap, 1, kGap, kGap, 4}));
  EXPECT_EQ(dataset.missing, 4);
  EXPECT_TRUE(same_cells(load("x\ty\tk\n1\t\ta\n3\t4\tb\n").inputs, {1, kGap, 3, 4}));
}

TEST_F(Reading, ALongFileKeepsItsQuotedLinesAndItsLineNumbers) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    std::string text = "x,k" + end;
    for (int row = 0; row < 40000; ++row)
      text.append(std::to_string(row + 0.25)).append(row % 2 == 0 ? ",\"a" + end + "b\"" : ",c").append(end);
    const Dataset dataset = load(text);
    EXPECT_EQ(dataset.schema.classes.size(), 2);
    ASSERT_EQ(dataset.rows, 40000);
    for (int row = 0; row < 40000; ++row) ASSERT_EQ(dataset.inputs[row], row + 0.25);
    EXPECT_TRUE(says(refusal(text + "1,2,3"), "t.csv:60002: the row"));
    EXPECT_TRUE(says(refusal(text + "1,\xFF"), "t.csv:60002: byte 0xFF"));
  }
}

TEST_F(Reading, DecimalsOfEveryLengthAreRoundedAsStrtodDoes) {
  std::mt19937 random(2);
  std::string text;
  Values expected;
  for (int row = 0; row < 5000; ++row) {
    std::string digits = row % 2 == 0 ? "-" : "";
    const std::size_t count = 1 + random() % 19;
    for (std::size_t k = 0; k < count; ++k) digits += static_cast<char>('0' + random() % 10);
    digits.insert(digits.size() - random() % (count + 1), ".");
    expected.push_back(std::strtod(digits.c_str(), nullptr));
    text += digits + (row % 3 == 0 ? ",a\n" : ",b\n");
  }
  EXPECT_EQ(load(text).inputs, expected);
}

TEST_F(Reading, ACategoryOrALabelMayBeCalledTotal) {
  EXPECT_EQ(load("c,label\ntotal,a\npartial,b\ntotal,sum\n").rows, 3);
}

TEST_F(Reading, AGapAmongSerialNumbersDoesNotMakeThemAnInput) {
  std::string text = "?,1,a\n";
  for (int row = 1; row < 30; ++row) text += std::to_string(50'000 + 7 * row) + ",2,b\n";
  EXPECT_EQ(load(text).schema.features, Indices{1});
}

TEST_F(Reading, LateNumbersOfAnotherKindAreStillNoticed) {
  EXPECT_TRUE(says(refusal("x;k\n1.5;a\n2.5;b\n3,5;a\n"), "line 4 has '3,5' with a comma"));
  EXPECT_TRUE(says(refusal("x;k\n1.5;a\n2.5;b\n3.5e+39;a\n"), "t.csv:4: '3.5e+39'"));
  EXPECT_EQ(load("x;k\n1,234;a\n2,345;b\n3,5;a\n").inputs, (Values{1.234, 2.345, 3.5}));
}

TEST_F(Reading, OneClearDecimalCommaSettlesTheRest) {
  EXPECT_EQ(load("x;k\n1,234;a\n0,125;b\n").inputs, (Values{1.234, 0.125}));
}

TEST_F(Reading, BadSourcesAreRefusedWhereTheyWereSet) {
  DataRequest request = from("irsi");
  request.source_origin = "study.toml:7";
  const auto attempt = [&] { return load_dataset(request); };
  EXPECT_TRUE(says(refusal_of(attempt), "study.toml:7: there is no file 'irsi'"));
  EXPECT_TRUE(says(refusal_of(attempt), "did you mean 'iris'?"));
  request.source = dir_.path().string();
  EXPECT_TRUE(says(refusal_of(attempt), "is a directory"));
}

TEST_F(Reading, APipeIsRead) {
  constexpr std::string_view kText = "1,a\n2,b\n";
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], kText.data(), kText.size()), std::ssize(kText));
  close(ends[1]);
  EXPECT_EQ(load_dataset(from("/dev/fd/" + std::to_string(ends[0]))).inputs, (Values{1, 2}));
  close(ends[0]);
}

TEST_F(Reading, BuiltInIrisHasFishersColumnSums) {
  const Dataset iris = load_dataset(from("iris"));
  ASSERT_EQ(iris.inputs.size(), 600U);
  EXPECT_EQ(iris.schema.columns,
            (Names{"sepal_length", "sepal_width", "petal_length", "petal_width", "species"}));
  EXPECT_EQ(iris.schema.classes, (Names{"setosa", "versicolor", "virginica"}));
  Values left{876.5, 458.6, 563.7, 179.9};
  for (std::size_t k = 0; k < iris.inputs.size(); ++k) left[k % 4] -= iris.inputs[k];
  for (const double rest : left) EXPECT_NEAR(rest, 0, 1e-9);
  for (int row = 0; row < 150; ++row) EXPECT_EQ(iris.labels[row], row / 50);
}

TEST_F(Reading, TheOtherBuiltInTablesHaveTheirPublishedSizes) {
  for (const auto& [name, sizes] : {std::pair{"wine", Indices{178, 13, 3}},
                                    {"breast-cancer", {569, 30, 2}},
                                    {"digits", {1797, 64, 10}},
                                    {"xor", {4, 2, 2}}}) {
    const Dataset table = load_dataset(from(name));
    EXPECT_EQ((Indices{table.rows, table.schema.features.size(), table.schema.classes.size()}), sizes)
        << name;
  }
}

/// Writes rows in one way of saving a table, drawn at random.
class RandomDialect {
 public:
  explicit RandomDialect(std::mt19937& random) : random_(random) {
    separator_ = pick({",", ", ", ";", " ; ", "\t", " ", "   "});
    line_end_ = pick({"\n", "\r\n", "\r"});
    padding_ = separator_[0] == ' ' ? "" : pick({"", "", separator_ + separator_});
    decimal_comma_ = random() % 3 == 0;
    quote_all_ = random() % 4 == 0;
    text_ = pick({"", "\xEF\xBB\xBF"});
  }

  std::string pick(const Names& choices) { return choices[random_() % choices.size()]; }

  std::string number(int hundredths) {
    const int size = std::abs(hundredths);
    return (hundredths < 0 ? "-" : pick({"", "", "+"})) + std::to_string(size / 100) +
           (decimal_comma_ ? "," : ".") + std::to_string(100 + size % 100).substr(1) +
           pick({"", "", "e0", "E+00"});
  }

  void add_row(const Names& cells) {
    for (const std::string& cell : cells) text_ += (&cell == cells.data() ? "" : separator_) + quoted(cell);
    text_ += padding_ + line_end_ + pick({"", "", "", padding_ + line_end_});
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] std::string quoted(const std::string& cell) const {
    if (!quote_all_ && cell.find_first_of("\"\n" + separator_) == std::string::npos) return cell;
    std::string doubled;
    for (const char letter : cell) doubled.append(letter == '"' ? 2 : 1, letter);
    return '"' + doubled + '"';
  }

  std::mt19937& random_;
  std::string separator_, line_end_, padding_, text_;
  bool decimal_comma_ = false;
  bool quote_all_ = false;
};

TEST_F(Reading, RandomTablesInRandomDialectsReadBack) {
  const Names labels{"plain", "two words", "a,b;c", "say \"hi\"", "two\nlines", "\u00E9t\u00E9"};
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    RandomDialect dialect(random);
    const std::size_t features = 1 + random() % 5;
    const std::size_t rows = 2 + random() % 8;
    const bool named = random() % 2 == 0;
    if (random() % 3 == 0) dialect.add_row({"Results of 2024"});
    Names header;
    for (std::size_t k = 0; k <= features; ++k) header.push_back("size " + std::to_string(k) + ", cm");
    if (named) dialect.add_row(header);

    Values inputs;
    Names row_labels;
    for (std::size_t row = 0; row < rows; ++row) {
      Names cells;
      for (std::size_t k = 0; k < features; ++k) {
        const int hundredths = static_cast<int>(random() % 400001) - 200000;
        inputs.push_back(hundredths / 100.0);
        cells.push_back(dialect.number(hundredths));
      }
      row_labels.push_back(labels[(trial + row % 3) % labels.size()]);
      cells.push_back(row_labels.back());
      dialect.add_row(cells);
    }

    SCOPED_TRACE(dialect.text());
    const Dataset dataset = load(dialect.text());
    ASSERT_EQ(dataset.inputs, inputs);
    ASSERT_EQ(dataset.schema.columns == header, named);
    for (std::size_t row = 0; row < rows; ++row) {
      ASSERT_EQ(dataset.schema.classes[dataset.labels[row]], row_labels[row]);
    }
  }
}

}  // namespace
}  // namespace swarmfit::test
