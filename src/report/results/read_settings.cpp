#include <limits>

#include "src/report/results/readers.hpp"
#include "src/report/words.hpp"
#include "src/support/json.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit::report {
namespace {

std::string text_of(const Json& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  std::string text = value.dump();
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
}

std::vector<std::string> texts_of(const Json& list) {
  std::vector<std::string> texts;
  for (const Json& item : list) texts.push_back(item.is_structured() ? "" : text_of(item));
  return texts;
}

void add_facts(const Json& object, Facts& facts) {
  for (const auto& [key, value] : object.items()) {
    if (!value.is_object() && !value.is_null())
      facts.items.emplace_back(printable(key), separated(texts_of(value), ", "));
  }
}

Problem problem_of(const std::string& name, const Json& settings) {
  Problem problem{printable(name)};
  add_facts(settings, problem.facts);
  problem.facts.items.emplace_back("inputs", std::to_string(settings.value("features", Json()).size()));

  problem.classes = texts_of(settings.value("classes", Json()));
  problem.folds = std::max(1, settings.value("folds", 1));
  problem.minimum = settings.value("minimum", 0.0);
  return problem;
}

}  // namespace

void read_settings(const std::filesystem::path& file, Results& results) {
  if (!std::filesystem::exists(file)) throw InputError("study.json is absent");
  Results read{results.name};
  try {
    // Later versions only add to what is read here.
    const Json study = read_versioned(file, "swarmfit study", std::numeric_limits<int>::max(), "");
    const Json& settings = study.at("settings");
    for (const Json* part : {&settings, &study.at("build"), &study.at("hardware")})
      add_facts(*part, read.facts);
    for (const auto& [name, method] : settings.at("algorithms").items())
      add_facts(method, read.algorithms.emplace_back(Algorithm{printable(name)}).facts);
    for (const auto& [name, problem] : settings.at("problems").items())
      read.problems.push_back(problem_of(name, problem));
    const double runs = read.facts.number("runs");
    if (std::isnan(runs) || runs < 1 || runs > 1e9) throw InputError("no runs");
  } catch (const std::exception&) {
    throw InputError("study.json is damaged");
  }
  results = std::move(read);
}

}  // namespace swarmfit::report
