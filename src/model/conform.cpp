#include "src/model/conform.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

/// The place in `known` of each of the names. Those that it lacks are added.
std::vector<int> places_in(std::vector<std::string>& known, const std::vector<std::string>& names) {
  std::unordered_map<std::string, int> places;
  for (int k = 0; k < std::ssize(known); ++k) places.emplace(known[k], k);
  std::vector<int> found;
  found.reserve(names.size());
  for (const std::string& name : names) {
    const auto [entry, fresh] = places.emplace(name, static_cast<int>(known.size()));
    if (fresh) known.push_back(name);
    found.push_back(entry->second);
  }
  return found;
}

void conform_targets(Dataset& data, const Schema& wanted, const std::string& where) {
  Schema& schema = data.schema;
  if (schema.task != wanted.task ||
      column_names(schema, schema.targets) != column_names(wanted, wanted.targets)) {
    throw InputError(fmt::format("{}: the model predicts {}; remove 'target' and 'task'", where,
                                 listed(column_names(wanted, wanted.targets))));
  }
  std::vector<std::string> classes = wanted.classes;
  const std::vector<int> places = places_in(classes, schema.classes);
  if (classes.size() > wanted.classes.size()) {
    throw InputError(
        fmt::format("{}: the model has no output for the class '{}', only for {}; train a new one", where,
                    classes.back(), listed(wanted.classes)));
  }
  for (int& label : data.labels) label = places[label];
  schema.classes = classes;
}

void conform_features(Dataset& data, const Schema& wanted, const std::string& where) {
  const Schema own = data.schema;
  std::vector<std::string> names = column_names(own, own.features);
  const std::vector<int> sources = places_in(names, column_names(wanted, wanted.features));
  if (names.size() > own.features.size())
    throw InputError(fmt::format("{}: the model needs the input '{}', which the table lacks or ignores",
                                 where, names.back()));

  Schema& schema = data.schema;
  schema.features.clear();
  schema.categories = wanted.categories;
  std::vector<std::vector<int>> codes(sources.size());
  for (std::size_t k = 0; k < sources.size(); ++k) {
    const std::string& name = names[sources[k]];
    schema.features.push_back(own.features[sources[k]]);
    if (wanted.categories.contains(k) != own.categories.contains(sources[k]))
      throw InputError(
          fmt::format("{}: '{}' is a number in one of the model and the table, and a category in the other",
                      where, name));
    if (!wanted.categories.contains(k)) continue;
    codes[k] = places_in(schema.categories[k], own.categories.at(sources[k]));
    if (const std::size_t added = schema.categories[k].size() - wanted.categories.at(k).size(); added > 0)
      data.notes.push_back(
          fmt::format("the model has no input for {} of the categories of '{}'", added, name));
  }
  if (const std::size_t spare = own.features.size() - sources.size(); spare > 0)
    data.notes.push_back(
        fmt::format("the model has no input for {} of the columns, which are left out", spare));

  std::vector<double> inputs;
  inputs.reserve(data.rows * sources.size());
  for (std::size_t row = 0; row < data.rows; ++row) {
    for (std::size_t k = 0; k < sources.size(); ++k) {
      const double cell = data.inputs[row * own.features.size() + sources[k]];
      inputs.push_back(codes[k].empty() || std::isnan(cell) ? cell
                                                            : codes[k][static_cast<std::size_t>(cell)]);
    }
  }
  data.inputs = std::move(inputs);
}

}  // namespace

void request_like(const Model& model, DataRequest& request) {
  const Schema& schema = model.schema;
  const std::vector<std::string> features = column_names(schema, schema.features);
  if (request.targets.empty()) request.targets = column_names(schema, schema.targets);
  if (!request.task) request.task = schema.task;
  if (request.kept.empty()) request.kept = features;
  if (!request.categorical.empty()) return;
  for (const auto& [feature, names] : schema.categories) request.categorical.push_back(features[feature]);
}

void conform(Dataset& data, const Model& model, const std::string& where) {
  conform_targets(data, model.schema, where);
  conform_features(data, model.schema, where);
}

}  // namespace swarmfit
