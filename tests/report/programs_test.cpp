// The report in the programs that people open it with, and the script that redoes the paper.
#include "tests/cli/program.hpp"
#include "tests/report/folders.hpp"
#include "tests/support/cec_data.hpp"

namespace swarmfit::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class ReportPrograms : public Program {
 protected:
  [[nodiscard]] bool lacks(const std::string& program) const {
    return shell("command -v " + program).status != 0;
  }

  /// Writes a report in results/, and returns its files of one kind.
  [[nodiscard]] std::vector<std::string> report(const char* subfolder, const char* extension) const {
    run_varied_study(folder, "results");
    write_report(folder.path() / "results");
    std::vector<std::string> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.path() / "results" / subfolder)) {
      if (entry.path().extension() == extension)
        files.push_back(entry.path().lexically_relative(folder.path()));
    }
    return files;
  }
};

TEST_F(ReportPrograms, ChromiumShowsItWholeAtAnyWidth) {
  if (lacks("chromium")) GTEST_SKIP() << "chromium is not installed";
  const std::size_t figures = report("figures", ".svg").size();
  fs::copy(project_file("tests/samples/inspect-report.html"), folder.path());
  // It may reach no host. Its sandbox does not start for root, nor in most containers.
  const Reply reply = shell(
      "HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage "
      "--user-data-dir=profile "
      "--host-resolver-rules='MAP * ~NOTFOUND' --no-proxy-server --disable-background-networking "
      "--allow-file-access-from-files --dump-dom \"file://$PWD/inspect-report.html\"");
  ASSERT_EQ(reply.status, 0) << reply.err;
  EXPECT_THAT(reply.out, HasSubstr("<pre>faults: []\nfigures: " + std::to_string(figures) + ".\n"));
  EXPECT_THAT(reply.out, HasSubstr("\n=1+1 &lt;i&gt;é&lt;/i&gt; &amp; \"100%\" ../a_b\n"));
}

TEST_F(ReportPrograms, LatexCompilesEveryTableAndFigure) {
  if (lacks("pdflatex") || shell("kpsewhich booktabs.sty && kpsewhich lmodern.sty").status != 0)
    GTEST_SKIP() << "pdflatex, booktabs or lmodern is not installed";
  std::string paper = R"(\documentclass{article}
\usepackage[T1]{fontenc}\usepackage{lmodern,array,booktabs,graphicx,longtable}\usepackage[a4paper,margin=25mm]{geometry}
\begin{document}\sloppy
)";
  for (const std::string& file : report("tables", ".tex")) paper += "\\input{" + file + "}\\clearpage\n";
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.path() / "results/figures")) {
    if (entry.path().extension() != ".pdf") continue;
    paper += R"(\noindent\includegraphics[width=5cm]{results/figures/)" + entry.path().filename().string() +
             "}\n\n";
  }
  folder.write("paper.tex", paper + "\\end{document}\n");
  const Reply reply = shell("pdflatex -no-shell-escape -interaction=nonstopmode -halt-on-error paper");
  ASSERT_EQ(reply.status, 0) << reply.out;
  const std::string log = read_file(folder.path() / "paper.log");
  for (const char* fault : {"Overfull", "Missing character", "Float too large"})
    EXPECT_EQ(log.find(fault), std::string::npos) << log.substr(std::min(log.find(fault), log.size()), 500);

  if (lacks("pdftotext")) return;
  const std::string shown = shell("pdftotext -layout paper.pdf -").out;
  EXPECT_THAT(shown, HasSubstr(R"([*x*] \input{y} $z$ #1 ~^|' --ğ η(U+7FA4))"));
  EXPECT_THAT(shell("pdftotext results/figures/box-1-1-i-i-100-a-b.pdf -").out, HasSubstr(kOddProblem));
}

TEST_F(ReportPrograms, OneCommandRedoesThePaper) {
  if (!fs::is_directory(cec_files())) GTEST_SKIP() << kNoCecFiles;
  const Reply reply = shell(
      "SWARMFIT_DATA=$SWARMFIT_TEST_DATA BUILD_DIR=$(dirname \"$swarmfit_program\") "
      "\"$configs/../scripts/eker\" paper "
      "--runs 1 --agents 4 --evaluations 200 --curve-points 3 --device cpu");
  ASSERT_EQ(reply.status, 0) << reply.err;
  EXPECT_THAT(reply.out, HasSubstr("Over 23 problems"));
  EXPECT_THAT(reply.out, HasSubstr("Over 29 problems"));
  EXPECT_THAT(reply.out, Not(HasSubstr("missing")));
  const std::string beside = read_file(folder.path() / "paper/beside-paper.md");
  // The paper's HGS on C1, and ours, which so few evaluations leave far above it.
  EXPECT_THAT(beside, testing::ContainsRegex("\\| C1 \\| 7067 to 9.597e7 \\| [0-9.]+e1[01] † \\|"));
}

}  // namespace
}  // namespace swarmfit::test
