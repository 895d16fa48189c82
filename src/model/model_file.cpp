#include "src/model/model_file.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "src/model/choices.hpp"
#include "src/support/files.hpp"
#include "src/support/json.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

constexpr const char* kFormat = "swarmfit model";
constexpr int kVersion = 3;
constexpr const char* kFix = "use the model.json that 'swarmfit train' wrote";

Json scaling_json(const Scaling& scaling) { return {{"centre", scaling.centre}, {"spread", scaling.spread}}; }

void require(bool sound, const char* part) {
  if (!sound) throw std::invalid_argument(fmt::format("bad {}", part));
}

template <class Value, std::size_t Count>
Value read_choice(const Json& json, const char* key, const Choice<Value> (&choices)[Count]) {
  if (const std::optional<Value> value = value_of(choices, json.at(key).get<std::string>())) return *value;
  throw std::invalid_argument(fmt::format("unknown {}", key));
}

Scaling read_scaling(const Json& json, std::size_t columns) {
  Scaling scaling{json.at("centre"), json.at("spread")};
  require(scaling.centre.size() == columns && scaling.spread.size() == columns, "scaling");
  return scaling;
}

std::vector<std::size_t> read_columns(const Json& json, const Schema& schema) {
  auto columns = json.get<std::vector<std::size_t>>();
  require(!columns.empty() && std::ranges::max(columns) < schema.columns.size(), "column numbers");
  return columns;
}

/// A category goes by its name, so that those that training did not see leave no trace.
Json inputs_json(const Model& model) {
  Json json = Json::array();
  for (const Input& input : model.inputs) {
    Json& entry = json.emplace_back(Json{{"feature", input.feature}});
    if (input.category == Input::kValue) {
      entry["fill"] = input.fill;
    } else if (input.category == Input::kMissing) {
      entry["missing"] = true;
    } else {
      entry["category"] = model.schema.categories.at(input.feature)[input.category];
    }
  }
  return json;
}

void read_inputs(const Json& json, Model& model) {
  Schema& schema = model.schema;
  for (const Json& entry : json.at("inputs")) {
    Input& input = model.inputs.emplace_back(Input{entry.at("feature"), Input::kMissing});
    require(input.feature < schema.features.size(), "inputs");
    if (entry.contains("fill")) {
      input = {input.feature, Input::kValue, entry.at("fill")};
    } else if (entry.contains("category")) {
      std::vector<std::string>& names = schema.categories[input.feature];
      input.category = static_cast<int>(names.size());
      names.push_back(entry.at("category"));
    } else {
      require(entry.at("missing") == true, "inputs");
    }
  }
  // A feature without a number among the inputs has categories, even if training saw none.
  std::vector<bool> numeric(schema.features.size());
  for (const Input& input : model.inputs)
    numeric[input.feature] = numeric[input.feature] || input.category == Input::kValue;
  for (std::size_t k = 0; k < numeric.size(); ++k) {
    require(!numeric[k] || !schema.categories.contains(k), "inputs");
    if (!numeric[k]) schema.categories.try_emplace(k);
  }
}

Provenance read_provenance(const Json& json) {
  Provenance read{json.at("rows_hash"),
                  json.at("seed"),
                  {json.at("run"), json.at("fold")},
                  {json.at("test"), json.at("folds")}};
  require(read.split.test >= 0 && read.split.test < 1 && read.id.fold >= 1 &&
              std::cmp_less_equal(read.id.fold, read.split.folds),
          "split");
  return read;
}

Model read_model(const Json& json) {
  Model model;
  Schema& schema = model.schema;
  schema.task = read_choice(json, "task", kTasks);
  json.at("header").get_to(schema.named);
  json.at("columns").get_to(schema.columns);
  json.at("classes").get_to(schema.classes);
  schema.features = read_columns(json.at("features"), schema);
  schema.targets = read_columns(json.at("targets"), schema);
  require(schema.classes.empty() == (schema.task == Task::regression), "classes");
  if (json.at("version") >= 2) schema.coding = read_choice(json, "coding", kCodings);
  require(schema.coding == Coding::one_hot || !schema.classes.empty(), "coding");

  if (json.at("version") >= 3) {
    read_inputs(json, model);
  } else {
    model.inputs.resize(schema.features.size());
  }
  json.at("widths").get_to(model.widths);
  json.at("weights").get_to(model.weights);
  require(model.widths.size() >= 2 && std::ranges::min(model.widths) >= 1 &&
              std::cmp_equal(model.widths.front(), model.inputs.size()) &&
              std::cmp_equal(model.widths.back(), schema.outputs()),
          "widths");
  require(Network::count_weights(model.widths) == static_cast<double>(model.weights.size()) &&
              std::ranges::all_of(model.weights, [](float weight) { return std::isfinite(weight); }),
          "weights");
  model.hidden = read_choice(json, "activation", kActivations);
  model.output = read_choice(json, "output", kOutputs);
  model.input_scaling = read_scaling(json.at("input_scaling"), model.inputs.size());
  for (std::size_t k = 0; json.at("version") < 3 && k < model.inputs.size(); ++k)
    model.inputs[k] = {k, Input::kValue, model.input_scaling.centre[k]};
  model.output_scaling = read_scaling(json.at("output_scaling"), schema.outputs());
  if (json.contains("split")) model.provenance = read_provenance(json.at("split"));
  return model;
}

}  // namespace

void save_model(const Model& model, const std::filesystem::path& file) {
  const Schema& schema = model.schema;
  Json json{{"format", kFormat},
            {"version", kVersion},
            {"task", name_of(kTasks, schema.task)},
            {"header", schema.named},
            {"columns", schema.columns},
            {"features", schema.features},
            {"targets", schema.targets},
            {"classes", schema.classes},
            {"coding", name_of(kCodings, schema.coding)},
            {"inputs", inputs_json(model)},
            {"input_scaling", scaling_json(model.input_scaling)},
            {"output_scaling", scaling_json(model.output_scaling)},
            {"widths", model.widths},
            {"activation", name_of(kActivations, model.hidden)},
            {"output", name_of(kOutputs, model.output)},
            {"weights", model.weights}};
  if (const std::optional<Provenance>& from = model.provenance) {
    json["split"] = {{"rows_hash", from->rows_hash}, {"seed", from->seed},
                     {"run", from->id.run},          {"fold", from->id.fold},
                     {"test", from->split.test},     {"folds", from->split.folds}};
  }
  write_atomically(file, json_text(json));
}

Model load_model(const std::filesystem::path& place) {
  const std::filesystem::path file = std::filesystem::is_directory(place) ? place / kModelFile : place;
  const Json json = read_versioned(file, kFormat, kVersion, kFix);
  try {
    return read_model(json);
  } catch (const std::exception& fault) {
    throw InputError(fmt::format("{}: the model is damaged ({}); {}", file.string(), fault.what(), kFix));
  }
}

}  // namespace swarmfit
