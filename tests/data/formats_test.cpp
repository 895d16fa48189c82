#include "tests/cli/program.hpp"
#include "tests/data/table_fixture.hpp"

namespace swarmfit::test {
namespace {

using Formats = TableTest;

constexpr const char* kArffHeader =
    "% a comment\r\n@RELATION 'two words'\r\n@attribute 'air speed' REAL\r\n@attribute\tgear{ 3 ,4}\r\n"
    "@attribute class {yes,'no, never'}\r\n\r\n@Data\r\n";

TEST_F(Formats, ArffIsReadDenseAndSparse) {
  for (const char* rows : {"1.5,4,'no, never' % why\n% more\n?, 3, yes\n0,3,\"yes\"",
                           "{0 1.5, 1 4, 2 'no, never'}\n{0 ?}\n{}"}) {
    const Dataset dataset = load(kArffHeader + std::string(rows));
    EXPECT_EQ(dataset.schema.columns, (Names{"air speed", "gear", "class"}));
    EXPECT_TRUE(same_cells(dataset.inputs, {1.5, 0, kGap, 1, 0, 1}));
    EXPECT_EQ(dataset.schema.categories.at(1), (Names{"4", "3"}));
    EXPECT_EQ(dataset.schema.classes, (Names{"no, never", "yes"}));
  }
}

TEST_F(Formats, BadArffNamesItsLine) {
  for (const auto& [rows, message] : {std::pair{"1,5,yes", "t.csv:8: '5' in column 2 ('gear') is not among"},
                                      {"1,3", "t.csv:8: the row has 2 values"},
                                      {"1,3,'yes", "t.csv:8: a quote"},
                                      {"{3 1}", "t.csv:8: '3' is not an attribute's index"},
                                      {"{0 1", "t.csv:8: '' is not"},
                                      {"1,3,yes,{2}", "t.csv:8: the row goes on"},
                                      {"", "no data"}})
    EXPECT_TRUE(says(refusal(kArffHeader + std::string(rows)), message));
  EXPECT_TRUE(says(refusal("@relation r\n@attribute x real\n"), "ends before its @data line"));
  EXPECT_TRUE(says(refusal("@relation r\n@attribute x relational\n"), "t.csv:2: the type"));
}

TEST_F(Formats, LibsvmLeavesZerosOut) {
  const Dataset dataset = load("-1\n+1 1:0.5 3:-2 # why\n-1\t2:1e1 \n");
  EXPECT_EQ(dataset.inputs, (Values{0, 0, 0, 0.5, 0, -2, 0, 10, 0}));
  EXPECT_EQ(dataset.schema.classes, (Names{"-1", "+1"}));
  EXPECT_EQ(load_inputs({file("1:7\n2:8 4:9\n")}, dataset.schema).inputs, (Values{7, 0, 0, 0, 8, 0}));
  EXPECT_EQ(load_inputs({file("1 1:7\n")}, dataset.schema).inputs, (Values{7, 0, 0}));
  EXPECT_EQ(load("1 0:4 1:5\n0 1:6\n").inputs, (Values{4, 5, 0, 6}));
  EXPECT_TRUE(says(refusal("1 1:1\n0 2:1 2:3\n"), "t.csv:2: '2:3' is not INDEX:VALUE"));
  EXPECT_TRUE(says(refusal("1 1:1\n0 4000000000:1\n"), "t.csv:2: the index 4000000000 is past the limit"));
}

// Saved by openpyxl, after an empty sheet and a hidden one, with a title and an empty first column.
TEST_F(Formats, AWorkbookGivesItsFirstVisibleSheetWithCells) {
  const std::string bytes = read_file(project_file("tests/samples/plants.xlsx"));
  const Dataset dataset = load(bytes, with({"kind"}));
  EXPECT_EQ(dataset.schema.columns, (Names{"column 1", "height", "in shade", "note & more", "kind"}));
  EXPECT_TRUE(same_cells(dataset.inputs, {1.5, 0, kGap, kGap, 1, 3, -2e-7, 0, 4}));
  EXPECT_EQ(dataset.labels, (std::vector{0, 1, 0}));
  EXPECT_TRUE(noted(dataset, "the sheet 'plants'"));
  EXPECT_TRUE(says(refusal(bytes.substr(0, bytes.size() / 2)), "damaged"));
}

TEST_F(Program, AWorkbooksCoverSheetIsPassedOver) {
  const auto text = [](const std::string& cell) {
    return "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
  };
  const auto sheet = [&](const std::string& name, const std::string& first, const std::string& second) {
    (void)folder.write("xl/" + name, "<w><sheetData><row>" + first + text("a") + "</row><row>" + second +
                                         text("b") + "</row></sheetData></w>");
  };
  sheet("1", text("Made by"), text("For"));
  sheet("2", "<c><v>1.5</v></c>", "<c><v>2</v></c>");
  (void)folder.write("xl/workbook.xml",
                     "<w><sheets><s name='About' r:id='p'/><s name='Data' r:id='q'/></sheets></w>");
  (void)folder.write("xl/_rels/workbook.xml.rels", "<r><l Id='p' Target='1'/><l Id='q' Target='2'/></r>");
  ASSERT_EQ(shell("cmake -E tar cf book.xlsx --format=zip xl").status, 0);
  const Dataset dataset = load_dataset(from(folder.path() / "book.xlsx"));
  EXPECT_EQ(dataset.inputs, (Values{1.5, 2}));
  EXPECT_TRUE(noted(dataset, "the sheet 'Data'"));
}

TEST_F(Program, PredictSaysWhyALabelHasAnApostrophe) {
  (void)folder.write("t.csv", "x,label\n1,=1+1\n2,-1\n1,=1+1\n2,-1\n");
  ASSERT_EQ(swarmfit("train t.csv --test 0 --out model").status, 0);
  const Reply reply = swarmfit("predict model t.csv");
  EXPECT_EQ(reply.out, "prediction\n'=1+1\n-1\n'=1+1\n-1\n");
  EXPECT_THAT(reply.err, testing::HasSubstr("labels such as '=1+1' get a leading apostrophe"));
}

TEST_F(Formats, IdxImagesTakeTheLabelsBesideThem) {
  using namespace std::string_literals;
  const std::string pixels = "\0\0\x08\x03\0\0\0\x02\0\0\0\x01\0\0\0\x02\0\xFF\x07\x80"s;
  const std::string images = dir_.write("a-images-idx3-ubyte", pixels);
  const auto attempt = [&] { return load_dataset(from(images)); };
  EXPECT_TRUE(says(refusal_of(attempt), "the labels are not beside"));
  (void)dir_.write("a-labels-idx1-ubyte", "\0\0\x08\x01\0\0\0\x01\x09"s);
  EXPECT_TRUE(says(refusal_of(attempt), "1 labels for 2 images"));
  (void)dir_.write("a-labels-idx1-ubyte", "\0\0\x08\x01\0\0\0\x02\x09\0"s);
  const Dataset dataset = attempt();
  EXPECT_EQ(dataset.inputs, (Values{0, 255, 7, 128}));
  EXPECT_EQ(dataset.schema.classes, (Names{"9", "0"}));
  EXPECT_EQ(load_inputs({file(pixels)}, dataset.schema).inputs, dataset.inputs);
  EXPECT_TRUE(says(refusal(pixels.substr(0, pixels.size() - 1)), "cut short"));
}

TEST_F(Formats, ACifarBatchHasALabelBeforeEachImage) {
  const std::string batch = '\3' + std::string(3072, '\xC8') + '\0' + std::string(3072, '\1');
  const Dataset dataset = load_dataset(from(dir_.write("batch.bin", batch)));
  EXPECT_EQ(dataset.schema.classes, (Names{"3", "0"}));
  EXPECT_EQ((Values{dataset.row(0)[3071], dataset.row(1)[0]}), (Values{200, 1}));
  EXPECT_TRUE(says(refusal_of([&] { return load_dataset(from(dir_.write("batch.bin", batch + "x"))); }),
                   "cut short"));
}

TEST_F(Formats, AnotherEncodingIsNamed) {
  EXPECT_TRUE(says(refusal("x,k\n1,caf\xE9\n2,\x80\n"), "--encoding cp1252"));
  DataRequest request;
  request.encoding = "cp1252";
  EXPECT_EQ(load("x,k\n1,caf\xE9\n2,\x80\n", request).schema.classes, (Names{"caf\u00E9", "\u20AC"}));
  EXPECT_TRUE(says(refusal("x,k\n1,\x81\n", request), "t.csv:2: this is not cp1252"));
  request.encoding = "utf-16";
  const std::u16string wide = u"\uFEFFx\tk\r\n1\ta\r\n2\tb\r\n";
  EXPECT_EQ(load({reinterpret_cast<const char*>(wide.data()), 2 * wide.size()}, request).inputs,
            (Values{1, 2}));
  request.encoding = "klingon";
  EXPECT_TRUE(says(refusal("x,k\n", request), "unknown encoding"));
}

TEST_F(Formats, InputPastALimitIsRefused) {
  std::string wide;
  for (int k = 0; k <= 100'000; ++k) wide += "1,";
  EXPECT_TRUE(says(refusal(wide + "a\n" + wide + "b\n"), "the limit is 100000"));
  EXPECT_TRUE(says(refusal(std::string(40 << 20, '1')), "longer than 16 MiB"));
  std::string many = "c,y\n";
  for (int row = 0; row < 3003; ++row) many += "c" + std::to_string(row / 3) + ",0.5\n";
  EXPECT_TRUE(says(refusal(many, with({"y"})), "more than 1000 categories"));
}

TEST_F(Program, InspectReadsGzipAndStandardInput) {
  (void)folder.write("t.csv", "id,size,colour,price\n1,2,red,1.5\n2,,blue,2.5\n3,4,red,5\n");
  const Reply plain = swarmfit("inspect t.csv --target price --json");
  EXPECT_THAT(
      plain.out,
      testing::ContainsRegex(
          R"("rows": 3.*"features": \[[^]]*"size",[^]]*"colour"[^]]*\].*"ignored": \[[^]]*"id".*"target_means": \[[^]]*3.0.*"missing": 1)"));
  EXPECT_EQ(shell(R"(gzip -k t.csv; "$swarmfit_program" inspect t.csv.gz --target price --json)").out,
            plain.out);
  EXPECT_EQ(shell(R"(cat t.csv.gz | "$swarmfit_program" inspect - --target price --json)").out, plain.out);
  EXPECT_THAT(shell(R"(head -c -9 t.csv.gz | "$swarmfit_program" inspect -)").err,
              testing::HasSubstr("damaged or cut short"));
  EXPECT_THAT(swarmfit("inspect t.csv --target price").out,
              testing::ContainsRegex("colour +feature +red .2., blue .1."));
}

}  // namespace
}  // namespace swarmfit::test
