#include <functional>

#include "src/report/tables/tables.hpp"
#include "src/support/statistics.hpp"

namespace swarmfit::report {
namespace {

using Style = Column::Style;
using Row = std::vector<Cell>;
using Value = std::function<double(const Run&)>;

const Column kAlgorithm{"algorithm", "Algorithm"};
const Column kScoreColumns[kScoreCount] = {{"mse", "MSE", Style::number},
                                           {"mae", "MAE", Style::number},
                                           {"r2", "R²", Style::decimal},
                                           {"accuracy", "Accuracy (%)", Style::percent},
                                           {"balanced_accuracy", "Balanced acc. (%)", Style::percent},
                                           {"macro_f1", "Macro F1", Style::decimal}};

/// One algorithm on one problem.
struct Entry {
  const Comparison& comparison;
  const Sample& sample;

  [[nodiscard]] std::vector<double> values(const Value& value_of) const {
    const Problem& problem = *comparison.problem;
    std::vector<double> found;
    for (const auto& [run, value] : run_means(problem, problem.series[sample.algorithm], value_of)) {
      if (!std::isnan(value)) found.push_back(value);
    }
    return found;
  }

  [[nodiscard]] double average(double Run::* field) const { return mean(values(std::mem_fn(field))); }
};

double spread(const std::vector<double>& values) { return values.size() > 1 ? deviation(values) : NAN; }

/// A row for each algorithm on each problem that the table includes, in the order of rank.
Table tabulate(const Analysis& analysis, Table table, const std::function<bool(const Problem&)>& includes,
               const std::function<Row(const Entry&)>& row_of) {
  table.columns.insert(table.columns.begin(), kAlgorithm);
  for (const Comparison& comparison : analysis.comparisons) {
    if (!includes(*comparison.problem)) continue;
    RowGroup& group = table.groups.emplace_back(RowGroup{comparison.problem->name});
    for (const Sample& sample : comparison.samples) {
      Row& row = group.rows.emplace_back(row_of({comparison, sample}));
      row.insert(row.begin(), analysis.name(sample.algorithm));
    }
  }
  table.prune();
  return table;
}

bool is_any(const Problem& /*problem*/) { return true; }
bool is_table(const Problem& problem) { return !problem.is_function; }

void name_measures(const Analysis& analysis, Table& table, std::string (*measure_of)(const Criterion&)) {
  for (std::size_t k = 0; k < table.groups.size(); ++k)
    table.groups[k].measure = measure_of(analysis.comparisons[k].criterion);
}

std::vector<Column> order_statistics(Style style) {
  return {{"runs", "Runs", Style::count}, {"best", "Best", style},     {"worst", "Worst", style},
          {"mean", "Mean", style},        {"median", "Median", style}, {"std", "SD", Style::number}};
}

Row order_statistics(const std::vector<double>& values, bool higher_is_better) {
  const auto [least, most] = std::ranges::minmax(values);
  return {static_cast<double>(values.size()),
          higher_is_better ? most : least,
          higher_is_better ? least : most,
          mean(values),
          median(values),
          spread(values)};
}

Table scores_table(const Analysis& analysis, Table table, Scores Run::* rows) {
  for (const Column& column : kScoreColumns)
    table.columns.push_back({column.key, column.title, column.style, true});
  const auto includes = [&](const Problem& problem) {
    return rows == &Run::test ? problem.has_held_out : is_table(problem);
  };
  return tabulate(analysis, std::move(table), includes, [&](const Entry& entry) {
    Row row;
    for (int score = 0; score < kScoreCount; ++score) {
      const std::vector<double> values = entry.values([&](const Run& run) { return (run.*rows)[score]; });
      row.emplace_back(mean(values), spread(values));
    }
    return row;
  });
}

}  // namespace

Table summary_table(const Analysis& analysis) {
  Table table{
      "summary",
      "Statistics of the score that decides the ranks and tests. Evaluations and seconds are means for "
      "one fit. The rank is by the median, and then by the mean.",
      order_statistics(Style::number)};
  table.columns.insert(table.columns.end(), {{"evaluations", "Evaluations", Style::count},
                                             {"seconds", "Seconds", Style::rough},
                                             {"rank", "Rank", Style::rank}});
  table = tabulate(analysis, table, is_any, [](const Entry& entry) {
    Row row = order_statistics(entry.sample.scores, entry.comparison.criterion.is_accuracy());
    row.insert(row.end(),
               {entry.average(&Run::evaluations), entry.average(&Run::seconds), entry.sample.rank});
    return row;
  });
  name_measures(analysis, table, [](const Criterion& criterion) { return criterion.name(); });
  return table;
}

Table objective_table(const Analysis& analysis) {
  Table table{"objective", "The value that each run minimised.", order_statistics(Style::precise)};
  table = tabulate(analysis, table, is_any,
                   [](const Entry& entry) { return order_statistics(entry.values(&Run::best), false); });
  name_measures(analysis, table, [](const Criterion& criterion) -> std::string {
    return criterion.kind == Criterion::Kind::error ? "function value" : "training loss";
  });
  return table;
}

Table held_out_scores_table(const Analysis& analysis) {
  return scores_table(analysis, {"scores-held-out", "Scores on held-out rows: mean ± SD over the runs."},
                      &Run::test);
}

Table training_scores_table(const Analysis& analysis) {
  return scores_table(analysis, {"scores-training", "Scores on training rows: mean ± SD over the runs."},
                      &Run::train);
}

Table best_training_scores_table(const Analysis& analysis) {
  Table table{
      "scores-training-best",
      "The best of each score on training rows in any run. It improves with the number of runs alone.",
      {std::begin(kScoreColumns), std::end(kScoreColumns)}};
  return tabulate(analysis, table, is_table, [](const Entry& entry) {
    Row row;
    for (int score = 0; score < kScoreCount; ++score) {
      double best = NAN;
      for (const double value : entry.values([&](const Run& run) { return run.train[score]; }))
        best = score == kMse || score == kMae ? std::fmin(best, value) : std::fmax(best, value);
      row.emplace_back(best);
    }
    return row;
  });
}

Table target_table(const Analysis& analysis) {
  const Table table{"target-accuracy",
                    "The fits that reached the target accuracy on training rows, and the median evaluations "
                    "of those that did.",
                    {{"fits", "Fits", Style::count},
                     {"reached", "Reached", Style::count},
                     {"evaluations", "Evaluations", Style::count}}};
  const auto has_target = [](const Problem& problem) { return problem.facts.number("target_accuracy") > 0; };
  return tabulate(analysis, table, has_target, [](const Entry& entry) -> Row {
    const Series& series = entry.comparison.problem->series[entry.sample.algorithm];
    std::vector<double> costs;
    for (const auto& [id, run] : series.runs) {
      if (run.evaluations_to_target > 0) costs.push_back(run.evaluations_to_target);
    }
    return {static_cast<double>(series.runs.size()), static_cast<double>(costs.size()),
            costs.empty() ? NAN : median(costs)};
  });
}

Table class_rates_table(const Analysis& analysis) {
  Table table{
      "class-rates",
      "Each class’s true-positive and false-negative rates, with the rows summed over runs and folds.",
      {kAlgorithm,
       {"class", "Class"},
       {"rows", "Rows", Style::count},
       {"true_positive_rate", "TPR (%)", Style::percent},
       {"false_negative_rate", "FNR (%)", Style::percent}}};
  for (const Comparison& comparison : analysis.comparisons) {
    const Problem& problem = *comparison.problem;
    RowGroup& group = table.groups.emplace_back(RowGroup{problem.name, problem.scored_rows()});
    for (const Sample& sample : comparison.samples) {
      const std::vector<ClassTally> tallies = problem.class_tallies(sample.algorithm);
      for (std::size_t k = 0; k < tallies.size(); ++k) {
        if (tallies[k].rows == 0) continue;
        group.rows.push_back({analysis.name(sample.algorithm), problem.classes[k], tallies[k].rows,
                              tallies[k].true_positive_rate(), tallies[k].false_negative_rate()});
      }
    }
  }
  table.prune();
  return table;
}

Table tests_table(const Analysis& analysis) {
  Table table{
      "tests",
      "Every pair, two-sided, with Holm’s correction within the problem. A12 is the chance that a run of the "
      "first beats one of the second, with ties counted half. A difference is significant at the 5% level.",
      {{"first", "First"},
       {"second", "Second"},
       {"runs", "Runs", Style::count},
       {"p", "p", Style::p},
       {"p_holm", "p (Holm)", Style::p},
       {"a12", "A12", Style::decimal},
       {"verdict", "The first is"}}};
  for (const Comparison& comparison : analysis.comparisons) {
    const Criterion& criterion = comparison.criterion;
    RowGroup& group = table.groups.emplace_back(
        RowGroup{comparison.problem->name, criterion.test_name() + " tests of " + criterion.name()});
    for (const Pair& pair : comparison.pairs) {
      const std::string verdict = pair.verdict == Verdict::undecided ? "not shown to differ"
                                  : pair.verdict == Verdict::better  ? "better"
                                                                     : "worse";
      group.rows.push_back({analysis.name(comparison.samples[pair.first].algorithm),
                            analysis.name(comparison.samples[pair.second].algorithm),
                            static_cast<double>(pair.runs), pair.p, pair.adjusted_p, pair.a12, verdict});
    }
  }
  table.prune();
  return table;
}

}  // namespace swarmfit::report
