#include "src/study/warm_start.hpp"

#include <fmt/format.h>

#include "src/study/keys.hpp"
#include "src/support/hash.hpp"
#include "src/support/names.hpp"

namespace swarmfit {
namespace {

void settle_bounds(const Model& model, Section& section, const SectionReader& reader) {
  const auto [least, most] = std::ranges::minmax(model.weights);
  const std::vector<double> bounds = reader.interval("bounds");
  if (bounds[0] <= least && most <= bounds[1]) return;
  if (reader.has("bounds"))
    reader.refuse("bounds", fmt::format("the model's weights run from {} to {}; widen 'bounds', or remove it",
                                        least, most));
  const double reach = 2 * std::ceil(std::max(-least, most));
  section.settings["bounds"] = {{fmt::to_string(-reach), fmt::to_string(reach)}, reader.origin("start")};
}

/// Rows that the model was trained on must not pass for held-out ones.
void settle_split(const SplitRule* own, Section& section, const SectionReader& reader) {
  if (own == nullptr) {
    if (reader.has("test") || reader.has("folds")) return;
    reader.refuse(
        "start",
        "the model comes from another table, and would score too well on any rows that it has seen; set "
        "'test' to 0, or if all these rows are new to it, to a share such as 0.25");
  }
  if (reader.number("validation", 0, 0.99) > 0)
    reader.refuse("validation",
                  "the model was trained on the rows that would serve for validation; remove 'validation'");
  const double share = own->folds > 1 ? 1.0 / own->folds : own->test;
  const double asked = reader.has("test") ? reader.number("test", 0, 0.99) : share;
  if (reader.has("folds") || (asked != 0 && asked != share)) {
    reader.refuse(
        reader.has("folds") ? "folds" : "test",
        "the model was trained on this table, so only the rows that it was kept from can be held out; "
        "remove 'test' and 'folds'");
  }
  section.settings["test"] = {{fmt::to_string(asked)}, reader.origin("start")};
}

}  // namespace

std::string rows_hash(const Model& model, const Dataset& data, const Provenance& rows) {
  const std::vector<int> seen =
      split_rows(data, {rows.split.test, rows.split.folds}, rows.seed, rows.id).train;
  const RowReader read = coded_rows(model.inputs, data);
  const std::size_t outputs = data.schema.outputs();
  std::vector<double> inputs(model.inputs.size());
  std::uint64_t hash = hash_of(seen);
  for (const int row : seen) {
    read(row, inputs);
    hash = hash_of(inputs, hash);
    hash = data.schema.task == Task::classification
               ? hash_of(std::span(&data.labels[row], 1), hash)
               : hash_of(std::span(&data.values[row * outputs], outputs), hash);
  }
  return fmt::format("{:016x}", hash);
}

Section started_from(const Model& model, Section section, const SectionReader& reader, bool same_table) {
  const auto fix = [&](const char* key, const std::string& text) {
    if (reader.has(key) && lower_case(fmt::to_string(fmt::join(reader.list(key), ","))) != text)
      reader.refuse(key, fmt::format("the model to start from has {} {}; remove '{}'", key, text, key));
    section.settings[key] = {split_list(text), reader.origin("start")};
  };
  const std::span hidden(model.widths.begin() + 1, model.widths.end() - 1);
  fix("hidden", hidden.empty() ? "0" : fmt::to_string(fmt::join(hidden, ",")));
  fix("activation", name_of(kActivations, model.hidden));
  fix("output", name_of(kOutputs, model.output));
  fix("coding", name_of(kCodings, model.schema.coding));
  for (const char* key : {"scale", "target_scale"}) {
    if (reader.has(key))
      reader.refuse(key, fmt::format("the model to start from keeps its scaling; remove '{}'", key));
  }
  // Any scale has one-hot targets spelled out as numbers.
  if (std::ranges::count(model.output_scaling.centre, 0) != std::ssize(model.output_scaling.centre) ||
      std::ranges::count(model.output_scaling.spread, 1) != std::ssize(model.output_scaling.spread))
    fix("target_scale", "minmax");
  settle_bounds(model, section, reader);
  settle_split(same_table && model.provenance ? &model.provenance->split : nullptr, section, reader);
  return section;
}

}  // namespace swarmfit
