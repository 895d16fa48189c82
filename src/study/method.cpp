#include "src/study/method.hpp"

#include <fmt/core.h>

#include "kernels/algorithms/catalog.hpp"
#include "src/study/hybrid_settings.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

constexpr int kMostAgents = 10'000'000;
constexpr int kMostSampled = 100'000'000;
constexpr std::int64_t kMostEvaluations = 100'000'000'000;

bool is_built_in(const std::string& name) {
  const std::size_t plus = name.find('+');
  if (plus == std::string::npos) return find_algorithm(name) || find_gradient_method(name) != nullptr;
  return find_algorithm(name.substr(0, plus)) && find_gradient_method(name.substr(plus + 1)) != nullptr;
}

std::span<const Parameter> population_parameters(const Recipe& recipe) {
  return recipe.algorithm ? algorithm_catalog()[*recipe.algorithm].parameters : std::span<const Parameter>{};
}

/// In lower case, without aliases, and without spaces around a plus.
std::string full_name(const std::string& typed) {
  std::string name = lower_case(typed);
  if (const std::size_t plus = name.rfind('+'); plus != std::string::npos) {
    const std::string before = name.substr(0, plus);
    return full_name(before.substr(0, before.find_last_not_of(' ') + 1)) + "+" +
           name.substr(std::min(name.size(), name.find_first_not_of(' ', plus + 1)));
  }
  const std::optional<int> algorithm = find_algorithm(name);
  return algorithm ? std::string(algorithm_catalog()[*algorithm].name) : name;
}

/// Takes the size and the budget from `reader` where it sets them, or everywhere if `all`.
void read_budget(const SectionReader& reader, bool all, Method& method) {
  const char* key = reader.has("evaluations") ? "evaluations" : "iterations";
  if (all || reader.has("agents")) method.agents = reader.whole("agents", kSmallestPopulation, kMostAgents);
  if (all || reader.has(key)) {
    method.iterations = method.evaluations = method.evaluations_per_dim = 0;
    (reader.has("evaluations") ? method.evaluations : method.iterations) =
        reader.whole<std::int64_t>(key, 1, kMostEvaluations);
  }
  if (all || reader.has("agents") || reader.has(key))
    method.origin = reader.origin(reader.has(key) ? key : "agents");
  if (reader.has("sample")) method.sample = reader.whole("sample", 0, kMostSampled);
  if (!method.algorithm) return;
  if (method.iterations == 1)
    throw InputError(method.origin + ": 'iterations' cannot be 1 for a population method; use 2 or more");
  if (method.evaluations > 0 && method.evaluations < 3LL * method.agents) {
    throw InputError(
        fmt::format("{}: {} evaluations do not buy {} agents a start and two iterations; raise "
                    "'evaluations' to {}, or use fewer agents",
                    method.origin, method.evaluations, method.agents, 3LL * method.agents));
  }
}

/// Applies a method's own table.
void read_table(const Section& section, Method& method) {
  const std::span<const Parameter> own = population_parameters(method);
  const std::span<const DescentParameter> gradient =
      method.gradient != nullptr ? method.gradient->parameters : std::span<const DescentParameter>{};
  std::vector<std::string> keys{"use", "iterations", "evaluations"};
  if (method.algorithm) keys.insert(keys.end(), {"agents", "sample"});
  for (const Parameter& parameter : own) keys.emplace_back(parameter.name);
  for (const Parameter& parameter : gradient) keys.push_back(method.gradient_key(parameter));
  for (const HybridKey& key : method.is_hybrid() ? hybrid_keys() : std::span<const HybridKey>{})
    keys.emplace_back(key.name);
  if (const auto agents = section.settings.find("agents");
      !method.algorithm && agents != section.settings.end())
    throw InputError(
        fmt::format("{}: {} has no agents; remove 'agents'", agents->second.origin, method.base_name()));

  const SectionReader reader(section, keys);
  read_budget(reader, false, method);
  const auto read = [&](const std::string& key, const Parameter& each, double& value) {
    if (reader.has(key)) value = reader.number(key, each.least, each.most, each.whole);
  };
  for (std::size_t k = 0; k < own.size(); ++k) read(own[k].name, own[k], method.parameters[k]);
  for (std::size_t k = 0; k < gradient.size(); ++k)
    read(method.gradient_key(gradient[k]), gradient[k], method.gradient_parameters[k]);
  if (method.is_hybrid()) method.hybrid = read_hybrid(reader, method.base_name());
}

/// Resolves names, through the study's [algorithm.NAME] tables.
class Methods {
 public:
  Methods(const Study& study, const SectionReader& top, int evaluations_per_dim) {
    read_budget(top, true, common_);
    if (evaluations_per_dim > 0 && !top.has("iterations") && !top.has("evaluations")) {
      common_.iterations = 0;
      common_.evaluations_per_dim = evaluations_per_dim;
    }
    for (const AlgorithmInfo& algorithm : algorithm_catalog()) known_.emplace_back(algorithm.name);
    for (const GradientMethod& method : gradient_methods()) known_.emplace_back(method.name);
    for (const auto& [typed, section] : study.algorithms) {
      const std::string name = full_name(typed);
      if (!tables_.emplace(name, section).second)
        throw InputError(
            fmt::format("{}: '{}' has two tables; merge them under that name", section.origin, name));
      if (!is_built_in(name) && section.settings.contains("use")) known_.push_back(name);
    }
    for (const auto& [name, section] : tables_) static_cast<void>(find(name, section.origin));
  }

  /// `origin` is where the name was written.
  [[nodiscard]] Method find(const std::string& name, const std::string& origin, bool as_half = false) const {
    const Section section = tables_.contains(name) ? tables_.at(name) : Section{};
    const auto use = section.settings.find("use");
    const bool variant = use != section.settings.end();
    const std::string base = variant ? full_name(listed(use->second.values)) : name;
    const std::string& where = variant ? use->second.origin : origin;
    if (is_built_in(name) && base != name)
      throw InputError(fmt::format("{}: '{}' is another algorithm's name; give the variant a name of its own",
                                   where, name));
    const bool paired = base.find('+') != std::string::npos;
    if (paired && as_half)
      throw InputError(fmt::format(
          "{}: '{}' is a hybrid itself; a hybrid has one method of each kind, as in gwo+lm", origin, name));
    if (!paired && !is_built_in(base)) {
      const bool lacks_use = !variant && tables_.contains(name);
      throw InputError(fmt::format("{}: unknown algorithm '{}'{}; {}", where, base,
                                   lacks_use ? " (a variant needs the key 'use')" : "",
                                   suggestion(base, known_)));
    }
    Method method = paired ? pair(base, where) : built_in(base);
    method.name = name;
    read_table(section, method);
    if (method.is_hybrid() && method.sample > 0) {
      throw InputError(fmt::format(
          "{}: {} is a hybrid, whose search needs all rows; set 'sample' to 0 in [algorithm.\"{}\"]", origin,
          name, name));
    }
    return method;
  }

 private:
  [[nodiscard]] Method built_in(const std::string& name) const {
    Method method = common_;
    method.algorithm = find_algorithm(name);
    method.gradient = find_gradient_method(name);
    for (const Parameter& each : population_parameters(method)) method.parameters.push_back(each.standard);
    if (method.gradient == nullptr) return method;
    for (const Parameter& each : method.gradient->parameters)
      method.gradient_parameters.push_back(each.standard);
    return method;
  }

  /// Each half starts from its own table. The size and the budget are the population method's.
  [[nodiscard]] Method pair(const std::string& name, const std::string& origin) const {
    const std::size_t plus = name.rfind('+');
    Method method = find(name.substr(0, plus), origin, true);
    const Method second = find(name.substr(plus + 1), origin, true);
    if (!method.algorithm || second.gradient == nullptr) {
      throw InputError(fmt::format(
          "{}: '{}' is no hybrid; name a population method and then a gradient method, as in gwo+lm", origin,
          name));
    }
    method.gradient = second.gradient;
    method.gradient_parameters = second.gradient_parameters;
    return method;
  }

  Method common_;
  std::map<std::string, Section> tables_;
  std::vector<std::string> known_;
};

}  // namespace

std::string Method::base_name() const {
  return fmt::format("{}{}{}", algorithm ? algorithm_catalog()[*algorithm].name : "", is_hybrid() ? "+" : "",
                     gradient != nullptr ? gradient->name : "");
}

std::string Method::gradient_key(const Parameter& parameter) const {
  const auto clashes = [&](const Parameter& other) { return std::string_view(other.name) == parameter.name; };
  if (std::ranges::none_of(population_parameters(*this), clashes)) return parameter.name;
  return fmt::format("{}_{}", gradient->name, parameter.name);
}

std::vector<Method> read_methods(const Study& study, const SectionReader& top, int evaluations_per_dim) {
  const Methods known(study, top, evaluations_per_dim);
  std::vector<Method> methods;
  for (const std::string& typed : top.list("algorithms")) {
    const std::string name = full_name(typed);
    if (std::ranges::count(methods, name, &Method::name) > 0)
      top.refuse("algorithms", fmt::format("'{}' is listed twice; remove one", name));
    methods.push_back(known.find(name, top.origin("algorithms")));
  }
  if (methods.empty())
    top.refuse("algorithms", R"(no algorithm is named; add algorithms = ["gwo", "pso"] at the top)");
  return methods;
}

}  // namespace swarmfit
