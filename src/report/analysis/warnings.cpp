#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "src/report/analysis/prose.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

constexpr std::size_t kMostNamed = 5;

/// The names of the problems that pass, as a list; empty if none does.
template <class Test>
std::string problems_where(const Analysis& analysis, Test passes) {
  std::vector<std::string> names;
  for (const Comparison& comparison : analysis.comparisons) {
    if (passes(comparison)) names.push_back(comparison.problem->name);
  }
  const bool all = names.size() > kMostNamed && names.size() == analysis.comparisons.size();
  return all ? "every problem" : joined(names, kMostNamed);
}

/// What a run was allowed. Epochs and sampled iterations have no fixed price, so there it is the most that a
/// run spent.
double budget(const Algorithm& algorithm, const Problem& problem, const Series& series) {
  const Facts& facts = algorithm.facts;
  for (const double allowed :
       {facts.number("evaluations"), facts.number("evaluations_per_dim") * problem.facts.number("dim"),
        facts.number("sample") > 0 ? 0 : facts.number("agents") * (facts.number("iterations") + 1)}) {
    if (allowed > 0) return allowed;
  }
  double spent = 0;
  for (const auto& [id, run] : series.runs) spent = std::max(spent, run.evaluations);
  return spent;
}

std::string unequal_budgets(const Analysis& analysis) {
  // A budget in iterations is one batch more than the round number.
  double widest = 1.01;
  const double tolerated = widest;
  std::string example;
  const std::string problems = problems_where(analysis, [&](const Comparison& comparison) {
    const Problem& problem = *comparison.problem;
    std::set<std::pair<double, std::size_t>> budgets;
    for (const Sample& sample : comparison.samples) {
      const std::size_t k = sample.algorithm;
      budgets.emplace(budget(analysis.results.algorithms[k], problem, problem.series[k]), k);
    }
    const auto [least, poorest] = *budgets.begin();
    const auto [most, richest] = *budgets.rbegin();
    if (most > least * widest) {
      widest = most / least;
      example = fmt::format("{} had up to {} evaluations a run and {} up to {}", analysis.name(richest),
                            count_text(most), analysis.name(poorest), count_text(least));
    }
    return most > least * tolerated;
  });
  if (problems.empty()) return {};
  return fmt::format(
      "Budgets were unequal on {}: at the extreme, {}. A difference may come from the budget and "
      "not from the method.",
      problems, example);
}

std::string missing_runs(const Results& results) {
  double runs = results.facts.number("runs");
  for (const Problem& problem : results.problems) {
    for (const Series& series : problem.series) {
      if (!series.runs.empty()) runs = std::fmax(runs, series.runs.rbegin()->first.first);
    }
  }
  double planned = 0, missing = 0;
  std::vector<std::string> gaps;
  bool has_folds = false;
  for (const Problem& problem : results.problems) {
    for (std::size_t k = 0; k < problem.series.size(); ++k) {
      const double lack = runs * problem.folds - static_cast<double>(problem.series[k].runs.size());
      planned += runs * problem.folds;
      missing += lack;
      has_folds |= problem.folds > 1;
      if (lack > 0)
        gaps.push_back(
            fmt::format("{} of {} on {}", count_text(lack), results.algorithms[k].name, problem.name));
    }
  }
  if (gaps.empty()) return {};
  if (gaps.size() > kMostNamed) {
    gaps.resize(kMostNamed);
    gaps.emplace_back("more");
  }
  return fmt::format("Runs are missing, {} of {}{}: {}. The results may change once they are done.",
                     count_text(missing), count_text(planned), has_folds ? " counting each fold" : "",
                     joined(gaps));
}

std::string failed_runs(const Results& results) {
  std::size_t count = 0;
  std::set<std::string> names;
  for (const Problem& problem : results.problems) {
    const Criterion criterion(problem);
    for (std::size_t k = 0; k < problem.series.size(); ++k) {
      for (const auto& [id, run] : problem.series[k].runs) {
        if (!run.diverged && std::isfinite(run.best) && std::isfinite(criterion.of(run))) continue;
        ++count;
        names.insert(results.algorithms[k].name);
      }
    }
  }
  if (count == 0) return {};
  return fmt::format(
      "{} of {} diverged or gave no finite score. None is left out, and such a score ranks last.",
      counted(count, "run"), joined({names.begin(), names.end()}));
}

std::string missing_curves(const Results& results) {
  std::size_t with = 0, without = 0;
  for (const Problem& problem : results.problems) {
    for (const Series& series : problem.series) {
      for (const auto& [id, run] : series.runs) ++(run.curve.empty() ? without : with);
    }
  }
  if (with == 0 || without == 0) return {};
  return fmt::format("curves.csv has no curve for {}, which the convergence figures leave out.",
                     counted(without, "run"));
}

bool has_related_problems(const Overall& overall) {
  std::set<std::string> sources;
  return std::ranges::any_of(overall.problems, [&](const Comparison* comparison) {
    const Facts& facts = comparison->problem->facts;
    const std::string source = facts.text("function") + facts.text("data_hash");
    return !source.empty() && !sources.insert(source).second;
  });
}

/// A sentence about some problems, or nothing if there are none.
std::string about(const std::string& problems, const char* before, const char* after) {
  return problems.empty() ? "" : before + problems + after;
}

}  // namespace

std::vector<std::string> warnings(const Analysis& analysis) {
  const auto is_trained_only = [](const Comparison& comparison) {
    return comparison.criterion.kind == Criterion::Kind::training_loss;
  };
  std::vector<std::string> all{
      missing_runs(analysis.results), unequal_budgets(analysis),
      about(
          problems_where(analysis, is_trained_only), "Scores on ",
          " are on training rows only. They show how well each method fits those rows, and say nothing about "
          "new data."),
      failed_runs(analysis.results), missing_curves(analysis.results)};
  all.insert(all.end(), analysis.results.faults.begin(), analysis.results.faults.end());
  std::erase(all, "");
  return all;
}

std::vector<std::string> limits(const Analysis& analysis) {
  const Overall& overall = analysis.overall;
  const auto is_centred = [&](const Comparison& comparison) {
    const Facts& facts = comparison.problem->facts;
    return analysis.centre_biases.empty() && facts.text("shift") == "false" &&
           !facts.text("function").starts_with("cec2017");
  };
  std::vector<std::string> all{
      about(problems_where(analysis, [](const Comparison& each) { return each.too_few_runs; }), "On ",
            ", there are too few runs for the tests to detect a difference."),
      about(problems_where(analysis, [](const Comparison& each) { return each.problem->has_held_out; }),
            "The runs on ",
            " split the same rows again and again. The tests therefore compare the methods on that data, and "
            "overstate the certainty for new data of its kind."),
      about(problems_where(analysis, is_centred), "There is no shift in ",
            ". Many such functions have their minimum at or near the centre of the box, which "
            "flatters methods that drift there; add them with shift = true to find out.")};
  if (!overall.standings.empty() && !overall.can_judge()) {
    all.push_back(
        fmt::format("{} problems are too few to rank the algorithms in general. The mean ranks only "
                    "describe this study.",
                    overall.problems.size()));
  }
  if (overall.can_judge() && has_related_problems(overall)) {
    all.emplace_back(
        "Some problems are variants of one function or table. The tests over problems take them as "
        "independent, and so overstate the certainty.");
  }
  if (!overall.standings.empty() && overall.problems.size() < analysis.results.problems.size()) {
    all.push_back(
        fmt::format("The mean ranks leave out {} on which some algorithm has no whole run.",
                    counted(analysis.results.problems.size() - overall.problems.size(), "problem")));
  }
  std::erase(all, "");
  return all;
}

}  // namespace swarmfit::report
