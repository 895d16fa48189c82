// What the report reads from a folder, and what it leaves there.
#include <random>

#include "src/report/results/csv_file.hpp"
#include "swarmfit/error.hpp"
#include "swarmfit/timing.hpp"
#include "tests/report/folders.hpp"

namespace swarmfit::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

TEST_F(Report, SavesEveryFigureAndTableInEachFormat) {
  run_varied_study(folder, "out");
  const std::string finding = report();
  EXPECT_THAT(finding, HasSubstr("the GPU is 4.0 times as fast"));
  EXPECT_THAT(finding,
              HasSubstr("at runs = 30, the best median time is 4.00 s (cuda-gemm) against 2.00 s (CPU, 1 "
                        "thread): the CPU is 2.0 times as fast"));
  const std::string page = text("report.html");
  for (const std::string name : {"convergence-regression", "box-regression", "predictions-regression-gwo-y",
                                 "confusion-1-1-i-i-100-a-b-gwo", "critical-difference", "ranks", "ecdf",
                                 "centre-bias", "timing", "timing-runs"}) {
    EXPECT_THAT(text("figures/" + name + ".pdf"), testing::StartsWith("%PDF-"));
    EXPECT_NE(page.find(text("figures/" + name + ".svg")), std::string::npos) << name;
  }
  for (const std::string name :
       {"summary", "objective", "scores-held-out", "scores-training", "scores-training-best",
        "target-accuracy", "class-rates", "tests", "mean-ranks", "friedman", "wins-ties-losses",
        "centre-bias", "timing", "timing-runs"}) {
    for (const char* extension : {".csv", ".md", ".tex"})
      EXPECT_TRUE(has("tables/" + name + extension)) << name;
  }
}

TEST_F(Report, KeepsNamesAsText) {
  run_varied_study(folder, "out");
  EXPECT_THAT(report(), Not(HasSubstr("damaged")));
  const std::string page = text("report.html");
  EXPECT_NE(page.find("=1+1 &lt;i&gt;é&lt;/i&gt; &amp; &quot;100%&quot; ../a_b"), std::string::npos);
  EXPECT_EQ(page.find("<script"), std::string::npos);
  EXPECT_THAT(text("tables/class-rates.csv"), HasSubstr("\n\"'=1+1 <i>é</i> & \"\"100%\"\" ../a_b\","));
  EXPECT_THAT(text("tables/class-rates.csv"), HasSubstr(",'@b,"));
  EXPECT_THAT(text("tables/summary.md"), HasSubstr(R"(| \[\*x\*\] \\input{y} \$z\$ \#1 \~^\|' --ğ η群 |)"));
  for (const fs::directory_entry& entry : fs::directory_iterator(out / "figures"))
    EXPECT_THAT(entry.path().filename().string(), testing::MatchesRegex("[a-z][a-z0-9-]*\\.(svg|pdf)"));
}

TEST_F(Report, TakesNamesThatAreNotUtf8OrHaveLineBreaks) {
  run_study(small_study({{"name", " caf\xE9\nnoir\x01"}}), out);
  const std::string finding = report();
  EXPECT_THAT(finding, HasSubstr("caf\uFFFD noir"));
  EXPECT_THAT(finding, Not(HasSubstr("damaged")));
}

TEST_F(Report, ReadsQuotedLineBreaksWhereverItsChunksEnd) {
  constexpr int kRows = 20000;
  std::string rows = "number,name\n";
  for (int k = 1; k <= kRows; ++k) rows += std::to_string(k) + ",\"a\nlong name, with a line break in it\"\n";
  put("some.csv", rows);
  report::CsvFile csv(out / "some.csv");
  int count = 0;
  while (csv.next()) ASSERT_EQ(csv.ordinal(csv.column("number")), ++count);
  EXPECT_EQ(count, kRows);
  EXPECT_EQ(csv.fault(), "");
}

TEST_F(Report, NamesWhatIsMissing) {
  run_study(small_study(), out);
  const std::string runs = text("runs.csv");
  put("runs.csv", runs.substr(0, runs.size() - 3));
  fs::remove(out / "curves.csv");
  put("confusion.csv", "nonsense\n");
  const std::string finding = report();
  EXPECT_THAT(finding, HasSubstr("Runs are missing, 1 of 6: 1 of abc on iris."));
  EXPECT_THAT(finding, HasSubstr("runs.csv is damaged: the report leaves out 1 line, line 7."));
  EXPECT_THAT(finding, HasSubstr("curves.csv is absent"));
  EXPECT_THAT(finding, HasSubstr("confusion.csv has no column"));
  EXPECT_THAT(text("report.html"), HasSubstr("Runs are missing, 1 of 6"));

  put("study.json", "{");
  EXPECT_THAT(report(), HasSubstr("study.json is damaged"));
}

TEST_F(Report, RefusesAFolderWithoutResults) {
  const auto attempt = [&] { (void)report(); };
  EXPECT_THAT(attempt, ThrowsMessage<InputError>(HasSubstr("cannot read the folder")));
  put("notes.txt", "");
  EXPECT_THAT(attempt, ThrowsMessage<InputError>(HasSubstr("no finished run")));
  put("runs.csv", "problem,algorithm\n");
  EXPECT_THAT(attempt, ThrowsMessage<InputError>(HasSubstr("runs.csv has no column 'run'")));
  EXPECT_EQ(std::distance(fs::directory_iterator(out), {}), 2);
}

TEST_F(Report, ReadsTheStoredSample) {
  fs::copy(project_file("tests/samples/results-2"), out);
  EXPECT_THAT(report(), Not(HasSubstr("damaged")));
}

TEST_F(Report, NeedsOnlyATiming) {
  time_study(small_study(), {.repeats = 1, .out = out});
  EXPECT_THAT(report(), testing::MatchesRegex("For the whole study, .* No GPU was timed."));
  EXPECT_TRUE(has("figures/timing.pdf"));
}

TEST_F(Report, SurvivesRandomDamage) {
  run_study(small_study({{"runs", "2"}, {"iterations", "3"}}), out);
  const std::vector<std::string> junk{
      "",   ",",     "\"",     "\n",     "inf",         "-inf", "nan",
      "-1", "1e308", "-1e308", "5e-324", "99999999999", "\xFF", std::string(1, '\0')};
  std::mt19937 random(1);
  for (const std::string file : {"runs.csv", "curves.csv", "confusion.csv", "study.json"}) {
    const std::string sound = text(file);
    for (int trial = 0; trial < 8; ++trial) {
      std::string damaged = sound;
      for (int cut = 0; cut < 4; ++cut) {
        const std::size_t start =
            damaged.find_last_of(",:", damaged.size() / 4 + random() % (damaged.size() / 2)) + 1;
        damaged.replace(start, damaged.find_first_of(",\n", start) - start, junk[random() % junk.size()]);
      }
      put(file, damaged);
      try {
        EXPECT_NE(report(), "");
        for (const fs::directory_entry& entry : fs::directory_iterator(out / "figures")) {
          if (entry.path().extension() != ".svg") continue;
          const std::string figure = read_file(entry.path());
          for (const char* fault : {"nan", "inf"})
            EXPECT_EQ(figure.find(fault), std::string::npos) << entry.path();
        }
      } catch (const InputError& refusal) {
        EXPECT_THAT(refusal.what(), HasSubstr("no finished run"));
      }
    }
    put(file, sound);
  }
}

TEST_F(Report, DatesNoFile) {
  run_study(small_study(), out);
  (void)report();
  const std::string list = text("report.files");
  EXPECT_EQ(text("figures/box-iris.pdf").find("CreationDate"), std::string::npos);
  (void)report();
  EXPECT_EQ(text("report.files"), list);
}

TEST_F(Report, ReplacesItsOwnFilesAndKeepsTheUsers) {
  run_study(small_study(), out);
  put("figures/box-iris.svg", "mine");
  (void)report();
  ASSERT_TRUE(has("figures/convergence-iris.pdf"));
  put("tables/summary.tex", "edited");
  fs::remove(out / "curves.csv");
  std::string notes;
  write_report(out, {.note = [&](const std::string& note) { notes += note; }});

  EXPECT_FALSE(has("figures/convergence-iris.pdf"));
  EXPECT_FALSE(has("tables/summary.csv"));
  EXPECT_EQ(text("figures/box-iris.svg"), "mine");
  EXPECT_EQ(text("tables/summary.tex"), "edited");
  EXPECT_THAT(notes, HasSubstr("tables/summary.tex"));
  for (const std::string name : {"figures/box-iris-2.svg", "tables/summary-2.tex"}) {
    EXPECT_TRUE(has(name));
    EXPECT_THAT(text("report.html"), HasSubstr("href=\"" + name));
  }

  put("report.html", "mine");
  EXPECT_THAT([&] { (void)report(); }, ThrowsMessage<InputError>(HasSubstr("move or remove it")));
  EXPECT_EQ(text("report.html"), "mine");
}

}  // namespace
}  // namespace swarmfit::test
