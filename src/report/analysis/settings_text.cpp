#include "src/report/analysis/settings_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "kernels/algorithms/catalog.hpp"
#include "kernels/descent/methods.hpp"
#include "src/report/analysis/comparison.hpp"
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

/// Some parameters take 0 for a rule, which their help then ends with.
std::string meaning_of_zero(const std::string& method, const std::string& key) {
  if (key.ends_with("learning_rate")) return "chosen by short trials in each run";
  std::vector<Parameter> parameters;
  if (const std::optional<int> place = find_algorithm(method.substr(0, method.find('+'))))
    parameters.assign(algorithm_catalog()[*place].parameters.begin(),
                      algorithm_catalog()[*place].parameters.end());
  if (const GradientMethod* gradient = find_gradient_method(method.substr(method.find('+') + 1)))
    parameters.insert(parameters.end(), gradient->parameters.begin(), gradient->parameters.end());
  constexpr std::string_view kMark = "0 means ";
  for (const Parameter& parameter : parameters) {
    const std::string help = parameter.help;
    if (parameter.name == key && help.find(kMark) != std::string::npos)
      return "automatic (" + help.substr(help.find(kMark) + kMark.size()) + ")";
  }
  return "0";
}

std::string budget_of(const Facts& facts) {
  const auto count = [&](const char* name) { return count_text(facts.number(name)); };
  const std::string agents = facts.text("agents").empty() ? "" : count("agents") + " agents and ";
  if (facts.number("evaluations") > 0) return agents + count("evaluations") + " evaluations";
  if (facts.number("evaluations_per_dim") > 0)
    return agents + count("evaluations_per_dim") + " × D evaluations";
  return agents + count("iterations") + (agents.empty() ? " epochs" : " iterations");
}

/// Three or more names that count up by one become a range, such as "classical/F1 to classical/F13".
Texts with_ranges(const Texts& names) {
  const auto successor = [](const std::string& name) {
    const std::size_t digits = name.rfind("/F") + 2;
    const bool is_numbered = digits > 1 && digits < name.size() && name.size() - digits < 4 &&
                             name.find_first_not_of("0123456789", digits) == std::string::npos;
    return is_numbered ? name.substr(0, digits) + std::to_string(std::stoi(name.substr(digits)) + 1) : "";
  };
  Texts ranges;
  for (std::size_t first = 0; first < names.size(); ++first) {
    std::size_t last = first;
    while (last + 1 < names.size() && names[last + 1] == successor(names[last])) ++last;
    ranges.push_back(names[first]);
    if (last < first + 2) continue;
    ranges.back() += " to " + names[last];
    first = last;
  }
  return ranges;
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
      texts.push_back(
          fmt::format("{}{}{}", joined(with_ranges(names_.at(description)), kAll), link, description));
    return texts;
  }

 private:
  Texts order_;
  std::map<std::string, Texts> names_;
};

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
  const std::string weights = facts.text("class_weights");
  return fmt::format(
      "{} rows and {} features, for {}. The network had {} and a {} output{}. Inputs were {}, and the loss "
      "was "
      "{}{}{}{}. Population methods kept the weights in [{}]. {}",
      count_text(facts.number("rows")), facts.text("inputs"),
      problem.classes.empty() ? "regression"
                              : fmt::format("classification into {} classes", problem.classes.size()),
      hidden.empty() ? "no hidden layer"
                     : fmt::format("{} hidden {} units", hidden, facts.text("activation")),
      facts.text("output"),
      facts.text("coding") == "labels" ? ", with the classes coded as 1, 2, 3 and so on" : "",
      !facts.text("start").empty()    ? "scaled as in the saved model from which every run started"
      : facts.text("scale") == "none" ? "not scaled"
                                      : "scaled (" + facts.text("scale") + ") on the training rows",
      facts.text("loss"), weights.empty() ? "" : " (class weights: " + weights + ")",
      if_positive("l2", " with an L2 penalty of ", ""),
      if_positive("noise", ", on inputs with Gaussian noise of ", " deviations"), facts.text("bounds"),
      split);
}

}  // namespace

std::string algorithms_text(const Results& results) {
  const std::set<std::string> told_elsewhere{"use", "agents", "iterations", "evaluations",
                                             "evaluations_per_dim"};
  Texts described;
  Groups budgets;
  bool has_population = false, has_gradient = false;
  for (const auto& [name, facts] : results.algorithms) {
    Texts parameters;
    for (const auto& [key, value] : facts.items) {
      if (!told_elsewhere.contains(key))
        parameters.push_back(key + " = " + (value == "0" ? meaning_of_zero(facts.text("use"), key) : value));
    }
    described.push_back(fmt::format("{}, {}{}{}", name, title_of(facts.text("use")),
                                    parameters.empty() ? "" : ", run with ", separated(parameters, ", ")));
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

}  // namespace swarmfit::report
