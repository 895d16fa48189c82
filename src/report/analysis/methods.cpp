#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "kernels/algorithms/catalog.hpp"
#include "kernels/descent/methods.hpp"
#include "src/report/analysis/prose.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

using Texts = std::vector<std::string>;
constexpr std::size_t kAll = -1;

std::string title_of(const std::string& method) {
  if (const std::optional<int> place = find_algorithm(method))
    return std::string(algorithm_catalog()[*place].title);
  if (const GradientMethod* gradient = find_gradient_method(method)) return std::string(gradient->title);
  const std::size_t plus = method.find('+');
  if (plus == std::string::npos) return method;
  return fmt::format("a hybrid of {} and {}", title_of(method.substr(0, plus)),
                     title_of(method.substr(plus + 1)));
}

std::string budget_of(const Facts& facts) {
  const auto count = [&](const char* name) { return count_text(facts.number(name)); };
  const std::string agents = facts.text("agents").empty() ? "" : count("agents") + " agents and ";
  if (facts.number("evaluations") > 0) return agents + count("evaluations") + " evaluations";
  if (facts.number("evaluations_per_dim") > 0)
    return agents + count("evaluations_per_dim") + " × D evaluations";
  return agents + count("iterations") + (agents.empty() ? " epochs" : " iterations");
}

/// Descriptions in their first order, each with the names that it fits.
class Groups {
 public:
  void add(const std::string& description, const std::string& name) {
    Texts& names = names_[description];
    if (names.empty()) order_.push_back(description);
    names.push_back(name);
  }

  [[nodiscard]] Texts phrases(std::string_view link) const {
    Texts texts;
    for (const std::string& description : order_)
      texts.push_back(fmt::format("{}{}{}", joined(names_.at(description), kAll), link, description));
    return texts;
  }

 private:
  Texts order_;
  std::map<std::string, Texts> names_;
};

std::string algorithms_text(const Results& results) {
  const std::set<std::string> told_elsewhere{"use", "agents", "iterations", "evaluations",
                                             "evaluations_per_dim"};
  Texts described;
  Groups budgets;
  bool has_population = false, has_gradient = false;
  for (const auto& [name, facts] : results.algorithms) {
    Texts parameters;
    for (const auto& [key, value] : facts.items) {
      const bool is_chosen = key.ends_with("learning_rate") && value == "0";
      if (!told_elsewhere.contains(key))
        parameters.push_back(fmt::format("{} = {}", key, is_chosen ? "chosen in each run" : value));
    }
    described.push_back(fmt::format("{}, {}{}{}", name, title_of(facts.text("use")),
                                    parameters.empty() ? "" : ", with ", separated(parameters, ", ")));
    budgets.add(budget_of(facts), name);
    has_population |= !facts.text("agents").empty();
    has_gradient |= !find_algorithm(facts.text("use"));
  }
  return fmt::format(
      "The algorithms were: {}. In each run, {}.{}{}", separated(described, "; "),
      separated(budgets.phrases(" had "), "; "),
      has_population
          ? " Population methods were synchronous: each iteration proposed its points from the state at "
            "its start, clamped them to the bounds and scored them as one batch."
          : "",
      has_gradient
          ? " Gradient work was charged in evaluations, each being one forward pass over the training "
            "rows."
          : "");
}

std::string table_text(const Problem& problem) {
  const Facts& facts = problem.facts;
  const auto if_positive = [&](const char* name, const char* before, const char* after) {
    return facts.number(name) > 0 ? before + facts.text(name) + after : "";
  };
  std::string split =
      problem.folds > 1          ? fmt::format("Each run was a {}-fold cross-validation", problem.folds)
      : facts.number("test") > 0 ? "Each run held out " + percent_text(facts.number("test")) + " of the rows"
                                 : "No rows were held out";
  if (facts.number("validation") > 0)
    split += ", and " + percent_text(facts.number("validation")) + " served for validation";
  if (Criterion(problem).paired) {
    split += fmt::format("; the splits were {}the same for every algorithm",
                         problem.classes.empty() ? "" : "stratified by class and ");
  }
  const std::string hidden = facts.text("hidden");
  return fmt::format(
      "{} rows and {} features, for {}. The network had {} and a {} output{}. Inputs were {}, and the loss "
      "was "
      "{}{}{}. Population methods kept the weights in [{}]. {}",
      count_text(facts.number("rows")), facts.text("inputs"),
      problem.classes.empty() ? "regression"
                              : fmt::format("classification into {} classes", problem.classes.size()),
      hidden.empty() ? "no hidden layer"
                     : fmt::format("{} hidden {} units", hidden, facts.text("activation")),
      facts.text("output"),
      facts.text("coding") == "labels" ? ", with the classes coded as 1, 2, 3 and so on" : "",
      facts.text("scale") == "none" ? "not scaled"
                                    : "scaled (" + facts.text("scale") + ") on the training rows",
      facts.text("loss"), if_positive("l2", " with an L2 penalty of ", ""),
      if_positive("noise", ", on inputs with Gaussian noise of ", " deviations"), facts.text("bounds"),
      split);
}

std::string problems_text(const Results& results) {
  Groups tables, functions;
  for (const Problem& problem : results.problems) {
    const Facts& facts = problem.facts;
    if (facts.text("function").empty()) {
      tables.add(table_text(problem), problem.name);
      continue;
    }
    functions.add(
        fmt::format("D = {}{}{}{}", facts.text("dim"), facts.text("shift") == "false" ? "" : ", shifted",
                    facts.text("bounds") == "auto" ? "" : ", in [" + facts.text("bounds") + "]",
                    facts.text("protocol") == "cec2017" ? ", under the CEC2017 protocol" : ""),
        facts.text("function"));
  }
  Texts sentences;
  for (const std::string& phrase : tables.phrases(" had "))
    sentences.push_back("The data of " + phrase + ".");
  if (const Texts phrases = functions.phrases(" at "); !phrases.empty())
    sentences.push_back("The functions were " + separated(phrases, "; ") + ".");
  return separated(sentences, " ");
}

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
