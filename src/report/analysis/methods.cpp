#include <fmt/core.h>

#include <set>

#include "src/report/analysis/prose.hpp"
#include "src/report/analysis/settings_text.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

using Texts = std::vector<std::string>;

std::string execution_text(const Results& results) {
  const Facts& facts = results.facts;
  std::set<std::string> devices;
  for (const Problem& problem : results.problems) {
    for (const Series& series : problem.series) devices.insert(series.device);
  }
  devices.erase("");
  Texts machines;
  if (devices.erase("cpu") > 0) {
    machines.push_back(fmt::format("the CPU ({}, {}, threads = {})", facts.text("cpu"),
                                   facts.text("instruction_set"), facts.text("threads")));
  }
  if (!devices.empty())
    machines.push_back(
        fmt::format("a GPU ({}, {})", facts.text("gpu"), joined({devices.begin(), devices.end()})));
  return fmt::format(
      "The study had {} of each algorithm on each problem, from seed {}, and was run by swarmfit {} on {}.",
      counted(static_cast<std::size_t>(facts.number("runs")), "run"), facts.text("seed"),
      facts.text("version"), joined(machines));
}

std::string statistics_text(const Analysis& analysis) {
  std::set<std::string> criteria, tests;
  bool has_folds = false;
  for (const Comparison& comparison : analysis.comparisons) {
    if (comparison.pairs.empty()) continue;
    criteria.insert(comparison.criterion.name());
    tests.insert(comparison.criterion.paired ? "signed-rank test on runs paired by their split"
                                             : "rank-sum test");
    has_folds |= comparison.problem->folds > 1;
  }
  if (criteria.empty()) return {};
  return fmt::format(
      "Algorithms were ranked on each problem by their median {}, with the mean breaking ties.{}{} Every "
      "pair was "
      "compared by the two-sided Wilcoxon {}, with Holm’s correction within each problem, at the 5% level. "
      "The "
      "p-values are exact for up to 50 runs without ties, and otherwise from the normal approximation with "
      "tie and "
      "continuity corrections. Effect sizes are Vargha and Delaney’s A12.{}",
      separated({criteria.begin(), criteria.end()}, " or "),
      criteria.contains("error")
          ? " An error is the distance from the known minimum, and those under 1e-8 were "
            "taken as equal."
          : "",
      has_folds ? " The folds of a run were averaged into one value." : "",
      separated({tests.begin(), tests.end()}, " or "),
      analysis.overall.can_judge() ? " Over problems, the ranks were compared by Friedman’s test in Iman and "
                                     "Davenport’s form, followed by Nemenyi’s test."
                                   : "");
}

}  // namespace

std::vector<std::string> methods(const Analysis& analysis) {
  const Results& results = analysis.results;
  Texts paragraphs;
  if (!results.facts.items.empty() && !results.problems.empty())
    paragraphs = {execution_text(results) + " " + algorithms_text(results), problems_text(results)};
  paragraphs.push_back(statistics_text(analysis));
  std::set<std::string> hardware;
  for (const auto& [sweep, timings] : results.timings) {
    for (const Timing& timing : timings) hardware.insert(timing.hardware);
  }
  if (!hardware.empty()) {
    paragraphs.push_back("Engines were timed on the same work, on " +
                         joined({hardware.begin(), hardware.end()}) +
                         ". Times are medians of repeats after a warm-up, and leave out the start-up.");
  }
  std::erase(paragraphs, "");
  return paragraphs;
}

}  // namespace swarmfit::report
