#include <algorithm>
#include <set>

#include "src/report/results/csv_file.hpp"
#include "src/report/results/readers.hpp"
#include "src/report/words.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit::report {
namespace {

namespace fs = std::filesystem;

bool has_runs(const Problem& problem) {
  return std::ranges::any_of(problem.series, [](const Series& series) { return !series.runs.empty(); });
}

/// A file that is of no use costs the report only what `loss` says.
void try_to_read(void (*read)(const fs::path&, Results&), const fs::path& file, const char* loss,
                 Results& results) {
  try {
    read(file, results);
  } catch (const InputError& fault) {
    results.faults.push_back(printable(fault.what()) + ", so " + loss + ".");
  }
}

void read_study(const fs::path& folder, Results& results) {
  try_to_read(read_settings, folder / "study.json",
              "the settings are unknown, and so is whether any run is missing", results);
  try_to_read(read_runs, folder / "runs.csv", "there are no results to compare", results);
  if (std::ranges::none_of(results.problems, has_runs)) {
    results.problems.clear();
    return;
  }
  try_to_read(read_curves, folder / "curves.csv", "there are no convergence curves", results);
  const auto expects = [&](const char* file, const char* task) {
    return fs::exists(folder / file) || std::ranges::any_of(results.problems, [&](const Problem& problem) {
             return has_runs(problem) && problem.facts.text("task") == task;
           });
  };
  if (expects("confusion.csv", "classification"))
    try_to_read(read_confusion, folder / "confusion.csv", "there are no confusion matrices", results);
  if (expects("predictions.csv", "regression"))
    try_to_read(read_predictions, folder / "predictions.csv", "no predictions are plotted", results);
  if (fs::exists(folder / "centre-bias.csv"))
    try_to_read(read_centre_bias, folder / "centre-bias.csv", "centre bias is not shown", results);
}

}  // namespace

std::string Facts::text(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &std::pair<std::string, std::string>::first);
  return found == items.end() ? "" : found->second;
}

double Facts::number(std::string_view name) const { return number_in(text(name)); }

std::vector<ClassTally> Problem::class_tallies(std::size_t algorithm) const {
  std::vector<ClassTally> tallies(classes.size());
  for (const auto& [cell, count] : series[algorithm].confusion) {
    tallies[cell.first].rows += count;
    if (cell.first == cell.second) tallies[cell.first].right = count;
  }
  return tallies;
}

Results read_results(const fs::path& folder) {
  const std::string fix = "name a folder that 'swarmfit run' or 'swarmfit timing --out' has written";
  std::error_code failure;
  std::set<fs::path> timing_files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
    const std::string name = entry.path().filename().string();
    if (name == "timing.csv" || (name.starts_with("timing-") && name.ends_with(".csv")))
      timing_files.insert(entry.path());
  }
  if (failure)
    throw InputError(folder.string() + ": cannot read the folder (" + failure.message() + "); " + fix);

  Results results{printable(fs::canonical(folder).filename().string())};
  const bool is_study = fs::exists(folder / "study.json") || fs::exists(folder / "runs.csv");
  if (is_study) read_study(folder, results);
  for (const fs::path& file : timing_files)
    try_to_read(read_timing, file, "its times are not shown", results);
  if (!results.problems.empty() || !results.timings.empty()) return results;

  results.faults.push_back(is_study ? "Run the study with this folder as --out, to finish it."
                                    : capitalised(fix) + ".");
  throw InputError(folder.string() + ": there is no finished run to report. " +
                   separated(results.faults, " "));
}

}  // namespace swarmfit::report
