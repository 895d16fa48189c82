#include "src/study/sweeps.hpp"

#include <fmt/format.h>

#include <charconv>

#include "src/study/describe.hpp"
#include "src/study/keys.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

constexpr std::size_t kMostCombinations = 1000;

constexpr std::string_view kSweptKeys[] = {
    "agents", "iterations",   "evaluations", "sample", "hidden", "activation", "output", "loss",      "scale",
    "coding", "target_scale", "l2",          "noise",  "bounds", "test",       "folds",  "validation"};

using Value = std::vector<std::string>;

/// A setting with several values, in a study that is changed in place.
struct Axis {
  std::string table;
  std::string key;
  Setting* setting;
  std::vector<Value> values;

  void choose(std::size_t k) const { *setting = {values[k], setting->origin}; }
};

/// The same however the value was spelled, and without commas.
std::string label_of(const std::string& key, const Value& value) {
  std::vector<std::string> items;
  for (const std::string& text : value) {
    double number = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
    items.push_back(status == std::errc{} && end == text.data() + text.size() ? fmt::to_string(number)
                                                                              : lower_case(text));
  }
  return items.empty() ? "0" : fmt::to_string(fmt::join(items, key == "bounds" ? ":" : "-"));
}

void add_axes(const std::string& table, Section& section, std::vector<Axis>& axes) {
  for (auto& [key, setting] : section.settings) {
    const StudyKey* known = find_key(key);
    std::vector<Value> values = setting.lists;
    if (can_sweep(key) && (known == nullptr || !known->is_list) && setting.values.size() > 1) {
      for (const std::string& value : setting.values) values.push_back({value});
    }
    if (values.empty()) continue;
    std::vector<std::string> labels;
    for (const Value& value : values) {
      const std::string label = label_of(key, value);
      if (std::ranges::count(labels, label) > 0)
        throw InputError(fmt::format("{}: '{}' lists {} twice; remove one", setting.origin, key, label));
      labels.push_back(label);
    }
    const Axis axis{table, key, &setting, values};
    axis.choose(0);
    if (values.size() > 1) axes.push_back(axis);
  }
}

/// Sets each combination in turn, and calls `use` with the suffix of its name.
void for_each_combination(const std::vector<Axis>& axes, const std::function<void(const std::string&)>& use) {
  std::size_t count = 1;
  for (const Axis& axis : axes) {
    count *= axis.values.size();
    if (count > kMostCombinations) {
      throw InputError(fmt::format("{}: the sweep has more than {} combinations; list fewer values",
                                   axis.setting->origin, kMostCombinations));
    }
  }
  for (std::size_t combination = 0; combination < count; ++combination) {
    std::vector<std::string> labels;
    std::size_t stride = count;
    for (const Axis& axis : axes) {
      stride /= axis.values.size();
      axis.choose(combination / stride % axis.values.size());
      // The two halves of a hybrid may have a key in common.
      const bool ambiguous = std::ranges::count(axes, axis.key, &Axis::key) > 1;
      labels.push_back(fmt::format("{}{}={}", ambiguous ? axis.table + "." : "", axis.key,
                                   label_of(axis.key, axis.setting->values)));
    }
    use(axes.empty() ? "" : fmt::format(" ({})", fmt::join(labels, " ")));
  }
  for (const Axis& axis : axes) axis.choose(0);
}

}  // namespace

bool can_sweep(std::string_view key) {
  return find_key(key) == nullptr ? key != "use" : std::ranges::count(kSweptKeys, key) > 0;
}

std::vector<SweptProblem> sweep_problem(const Section& section) {
  Section current = section;
  std::vector<Axis> axes;
  add_axes("", current, axes);
  std::vector<SweptProblem> problems;
  for_each_combination(axes, [&](const std::string& suffix) { problems.push_back({current, suffix}); });
  return problems;
}

std::vector<Method> sweep_methods(const Study& study, int evaluations_per_dim) {
  Study current{study.top, study.algorithms};
  std::vector<Axis> axes;
  add_axes("study", current.top, axes);
  for (auto& [name, section] : current.algorithms) add_axes(name, section, axes);
  const auto read = [&] {
    return read_methods(current, {current.top, key_names(StudyKey::Place::top)}, evaluations_per_dim);
  };

  // Trying each value shows which methods it reaches, through variants and hybrids, and checks it too.
  const std::vector<Method> plain = read();
  std::vector<std::vector<Axis>> reaching(plain.size());
  for (const Axis& axis : axes) {
    std::vector<bool> reached(plain.size());
    for (std::size_t value = 1; value < axis.values.size(); ++value) {
      axis.choose(value);
      const std::vector<Method> changed = read();
      for (std::size_t k = 0; k < plain.size(); ++k)
        reached[k] = reached[k] || describe(changed[k]) != describe(plain[k]);
    }
    axis.choose(0);
    for (std::size_t k = 0; k < plain.size(); ++k) {
      if (reached[k]) reaching[k].push_back(axis);
    }
  }

  std::vector<Method> methods;
  for (std::size_t k = 0; k < plain.size(); ++k) {
    for_each_combination(reaching[k], [&](const std::string& suffix) {
      Method method = suffix.empty() ? plain[k] : read()[k];
      method.name += suffix;
      if (std::ranges::count(methods, method.name, &Method::name) > 0)
        throw InputError(
            fmt::format("{}: two algorithms are named '{}'; rename the variant", method.origin, method.name));
      methods.push_back(std::move(method));
    });
  }
  return methods;
}

}  // namespace swarmfit
