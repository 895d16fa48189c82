#pragma once

#include "swarmfit/report.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {

/// Between them, they have all that is special to HTML, LaTeX, Markdown, a file name or a spreadsheet.
inline const std::string kOddProblem = R"(=1+1 <i>é</i> & "100%" ../a_b)";
inline const std::string kOddAlgorithm = R"([*x*] \input{y} $z$ #1 ~^|' --ğ η群)";
inline const std::string kOddClass = "</text><script>";

/// A classification, a regression and a function, with odd names and a sweep's timing.
inline void run_varied_study(const TempDir& folder, const std::string& out) {
  std::string table = "x,y,kind\n";
  for (int k = 0; k < 40; ++k)
    table += std::to_string(k % 7) + "," + std::to_string(k * k % 11) + "," + (k % 7 < 3 ? kOddClass : "@b") +
             "\n";
  folder.write("table.csv", table);
  const std::string odd = "'''" + kOddAlgorithm + "'''";
  std::string key;
  for (const char letter : kOddAlgorithm) key.append(letter == '\\' ? 2 : 1, letter);
  Study study = Study::load(folder.write("study.toml", R"(
runs = 6
agents = 6
iterations = 12
device = "cpu"
algorithms = ["gwo", "hgs", "random", )" + odd + R"(]
[algorithm.")" + key + R"("]
use = "pso"
[[problem]]
data = "table.csv"
target = "kind"
hidden = 2
folds = 2
target_accuracy = 0.7
name = ')" + kOddProblem + R"('
[[problem]]
name = "regression"
data = "table.csv"
target = "y"
task = "regression"
hidden = 2
[[problem]]
function = ["classical/F1", "classical/F9"]
dim = 2
[[problem]]
function = ["classical/F1", "classical/F9"]
dim = 2
shift = true
)"));
  run_study(study, folder.path() / out);
  const std::string header =
      "sweep,value,problem,algorithm,device,threads,evaluations,repeats,startup_seconds,median_seconds,"
      "min_seconds,max_seconds,evaluations_per_second,speedup,median_loss,hardware\n";
  folder.write(out + "/timing.csv",
               header +
                   ",,all,all,cpu,1,900,5,0.001,8,7,9,112,1,0.1,Some CPU\n"
                   ",,all,all,cpu,16,900,5,0.001,1,0.9,1.2,900,8,0.1,Some CPU\n"
                   ",,all,all,cuda-fused,,900,5,0.4,0.25,0.2,0.3,3600,32,0.1,Some GPU\n");
  folder.write(out + "/timing-runs.csv",
               header +
                   "runs,1,all,all,cpu,1,30,5,0.001,0.2,0.2,0.3,150,1,0.1,Some CPU\n"
                   "runs,1,all,all,cuda-gemm,,30,5,0.5,2,2,3,15,0.1,0.1,Some GPU\n"
                   "runs,30,all,all,cpu,1,900,5,0.001,2,2,3,450,1,0.1,Some CPU\n"
                   "runs,30,all,all,cuda-gemm,,900,5,0.5,4,4,5,225,0.5,0.1,Some GPU\n");
}

/// A report on a folder of its own.
class Report : public testing::Test {
 protected:
  [[nodiscard]] std::string report() const { return write_report(out); }
  [[nodiscard]] std::string text(const std::string& name) const { return read_file(out / name); }
  [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(out / name); }
  [[nodiscard]] std::vector<CsvRow> table(const std::string& name) const {
    return parse_csv(text("tables/" + name + ".csv"));
  }
  void put(const std::string& name, const std::string& contents) const {
    folder.write("out/" + name, contents);
  }

  const TempDir folder;
  const std::filesystem::path out = folder.path() / "out";
};

}  // namespace swarmfit::test
