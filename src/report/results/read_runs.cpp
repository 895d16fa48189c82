// runs.csv, and the files that add detail to its problems and algorithms.
#include <algorithm>

#include "src/report/results/csv_file.hpp"
#include "src/report/results/readers.hpp"

namespace swarmfit::report {
namespace {

constexpr const char* kScoreColumns[kScoreCount] = {"mse",     "mae", "r2", "accuracy", "balanced_accuracy",
                                                    "macro_f1"};

/// Finds names in a list. Rows come in long blocks of one name, so it remembers the last.
class NameIndex {
 public:
  static constexpr std::size_t kUnknown = -1;

  void add(std::string_view name) { places_.emplace(plain_name(name), count_++); }

  std::size_t find(std::string_view cell) {
    if (last_place_ == kUnknown || cell != last_cell_) {
      const auto found = places_.find(plain_name(cell));
      last_cell_ = cell;
      last_place_ = found == places_.end() ? kUnknown : found->second;
    }
    return last_place_;
  }

 private:
  std::map<std::string, std::size_t> places_;
  std::size_t count_ = 0;
  std::string last_cell_;
  std::size_t last_place_ = kUnknown;
};

/// Calls `use(problem, series)` for each row. A row is damaged if that returns false, or a name is unknown.
template <class Use>
void for_each_row(CsvFile& csv, Results& results, Use use) {
  const auto problem_name = csv.required("problem"), algorithm_name = csv.required("algorithm");
  NameIndex problems, algorithms;
  for (const Problem& problem : results.problems) problems.add(problem.name);
  for (const Algorithm& algorithm : results.algorithms) algorithms.add(algorithm.name);
  while (csv.next()) {
    const std::size_t p = problems.find(csv.text(problem_name));
    const std::size_t a = algorithms.find(csv.text(algorithm_name));
    const bool known = p != NameIndex::kUnknown && a != NameIndex::kUnknown;
    if (!known || !use(results.problems[p], results.problems[p].series[a])) csv.reject();
  }
  if (!csv.fault().empty()) results.faults.push_back(csv.fault());
}

void learn_names(const std::filesystem::path& file, Results& results) {
  CsvFile csv(file);
  const auto learn = [&](auto& list, NameIndex& index, CsvFile::Column column) {
    if (index.find(csv.text(column)) != NameIndex::kUnknown) return;
    index.add(csv.text(column));
    list.push_back({plain_name(csv.text(column))});
  };
  const auto problem = csv.required("problem"), algorithm = csv.required("algorithm");
  NameIndex problems, algorithms;
  while (csv.next()) {
    learn(results.problems, problems, problem);
    learn(results.algorithms, algorithms, algorithm);
  }
}

/// Without study.json, the run nearest to a function's minimum tells it most precisely.
void learn_minimum(Problem& problem) {
  double least = HUGE_VAL;
  for (const Series& series : problem.series) {
    for (const auto& [id, run] : series.runs) {
      if (!(run.error < least)) continue;
      least = run.error;
      problem.minimum = run.best - run.error;
    }
  }
}

bool is_count(double value) { return value >= 0 && value < 1e19; }

std::string_view wanted_rows(const Problem& problem) { return problem.has_held_out ? "test" : "train"; }

}  // namespace

void read_runs(const std::filesystem::path& file, Results& results) {
  const bool planned = !results.facts.items.empty();
  if (!planned) learn_names(file, results);
  for (Problem& problem : results.problems) problem.series.resize(results.algorithms.size());
  const double runs = planned ? results.facts.number("runs") : HUGE_VAL;

  CsvFile csv(file);
  const auto run = csv.required("run"), fold = csv.required("fold"), best = csv.required("best"),
             evaluations = csv.required("evaluations"), seconds = csv.column("seconds"),
             error = csv.column("error"), to_target = csv.column("evaluations_to_target"),
             stop = csv.column("stop"), device = csv.column("device");
  std::vector<std::pair<CsvFile::Column, CsvFile::Column>> scores;
  for (const std::string name : kScoreColumns)
    scores.emplace_back(csv.column("train_" + name), csv.column("test_" + name));

  for_each_row(csv, results, [&](Problem& problem, Series& series) {
    Run row{csv.number(evaluations), csv.number(best), csv.number(seconds), csv.number(error),
            csv.number(to_target)};
    row.diverged = csv.text(stop) == "diverged";
    for (std::size_t k = 0; k < scores.size(); ++k) {
      row.train[k] = csv.number(scores[k].first);
      row.test[k] = csv.number(scores[k].second);
    }
    const std::pair id(csv.ordinal(run), csv.ordinal(fold));
    const bool in_plan =
        id.first > 0 && id.second > 0 && id.first <= runs && (!planned || id.second <= problem.folds);
    const bool sound = row.best > -HUGE_VAL && is_count(row.evaluations);
    if (!in_plan || !sound || !series.runs.emplace(id, row).second) return false;
    series.device = plain_name(csv.text(device));
    problem.folds = std::max(problem.folds, id.second);
    problem.is_function |= !std::isnan(row.error);
    problem.has_held_out |= !std::isnan(row.test[kMse]) || !std::isnan(row.test[kAccuracy]);
    return true;
  });
  if (!planned) std::ranges::for_each(results.problems, learn_minimum);
}

void read_curves(const std::filesystem::path& file, Results& results) {
  CsvFile csv(file);
  const auto run = csv.required("run"), fold = csv.required("fold"), best = csv.required("best"),
             evaluations = csv.required("evaluations");
  for_each_row(csv, results, [&](const Problem& /*problem*/, Series& series) {
    const auto found = series.runs.find({csv.ordinal(run), csv.ordinal(fold)});
    // That its run is missing is said elsewhere.
    if (found == series.runs.end()) return csv.ordinal(run) > 0 && csv.ordinal(fold) > 0;
    std::vector<Progress>& curve = found->second.curve;
    const Progress point{csv.number(evaluations), csv.number(best)};
    const bool in_order = point.evaluations >= (curve.empty() ? 0 : curve.back().evaluations);
    if (!in_order || point.evaluations > found->second.evaluations || std::isnan(point.best)) return false;
    if (curve.empty() || point.best != curve.back().best) curve.push_back(point);
    return true;
  });
}

void read_confusion(const std::filesystem::path& file, Results& results) {
  CsvFile csv(file);
  const auto rows = csv.required("rows"), actual = csv.required("actual"),
             predicted = csv.required("predicted"), count = csv.required("count");
  std::map<const Problem*, NameIndex> indices;
  for (const Problem& problem : results.problems) {
    for (const std::string& label : problem.classes) indices[&problem].add(label);
  }
  for_each_row(csv, results, [&](Problem& problem, Series& series) {
    if (csv.text(rows) != wanted_rows(problem)) return true;
    if (!is_count(csv.number(count))) return false;
    NameIndex& classes = indices[&problem];
    const auto class_in = [&](CsvFile::Column column) {
      if (results.facts.items.empty() && classes.find(csv.text(column)) == NameIndex::kUnknown) {
        classes.add(csv.text(column));
        problem.classes.push_back(plain_name(csv.text(column)));
      }
      return classes.find(csv.text(column));
    };
    const std::pair cell{class_in(actual), class_in(predicted)};
    return std::max(cell.first, cell.second) != NameIndex::kUnknown &&
           series.confusion.emplace(cell, csv.number(count)).second;
  });
}

void read_predictions(const std::filesystem::path& file, Results& results) {
  CsvFile csv(file);
  const auto rows = csv.required("rows"), target = csv.required("target"), actual = csv.required("actual"),
             predicted = csv.required("predicted");
  for_each_row(csv, results, [&](const Problem& problem, Series& series) {
    if (!std::isfinite(csv.number(actual))) return false;
    if (csv.text(rows) == wanted_rows(problem))
      series.predictions[plain_name(csv.text(target))].push_back({csv.number(actual), csv.number(predicted)});
    return true;
  });
}

void read_centre_bias(const std::filesystem::path& file, Results& results) {
  CsvFile csv(file);
  const auto ratio = csv.required("ratio");
  for_each_row(csv, results, [&](const Problem& /*problem*/, Series& series) {
    if (csv.number(ratio) > 0 && std::isfinite(csv.number(ratio))) series.centre_bias = csv.number(ratio);
    return true;
  });
}

}  // namespace swarmfit::report
