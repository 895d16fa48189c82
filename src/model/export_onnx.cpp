#include <fmt/core.h>

#include <numeric>

#include "src/model/choices.hpp"
#include "src/model/model_file.hpp"
#include "src/model/onnx_graph.hpp"
#include "src/support/files.hpp"
#include "src/support/json.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"
#include "swarmfit/predict.hpp"

namespace swarmfit {
namespace {

using enum OnnxGraph::Type;

class Exporter {
 public:
  explicit Exporter(const Model& model) : model_(model) {}

  std::string bytes(OnnxGraph::Type type) {
    const std::string features = graph_.input("features", type, std::ssize(model_.schema.features));
    const std::string logits = through_layers(scaled(coded(cast(features, kDouble))));
    const std::string outputs =
        model_.output == Activation::linear ? logits : activated(logits, model_.output);
    if (model_.schema.task == Task::regression) {
      graph_.output("prediction", cast(unscaled(outputs), type), type, model_.widths.back());
    } else {
      add_classes(logits, outputs);
    }
    return graph_.model(metadata());
  }

 private:
  std::string cast(const std::string& value, OnnxGraph::Type type) {
    return graph_.node("Cast", {value}, {{"to", type}});
  }
  std::string doubles(const std::vector<double>& values) { return graph_.constant(kDouble, values); }

  std::string activated(const std::string& value, Activation activation) {
    constexpr Choice<Activation> kOperations[] = {{"Sigmoid", Activation::logsig},
                                                  {"Tanh", Activation::tanh},
                                                  {"Relu", Activation::relu},
                                                  {"Softmax", Activation::softmax}};
    return graph_.node(name_of(kOperations, activation), {value});
  }

  /// As Input::of. A flag for a missing cell is the category of a fill that no cell can hold.
  std::string coded(const std::string& features) {
    constexpr double kNoCell = 1e300;
    std::vector<std::int64_t> columns;
    std::vector<double> fills, categories, is_value;
    for (const Input& input : model_.inputs) {
      columns.push_back(static_cast<std::int64_t>(input.feature));
      fills.push_back(input.category == Input::kValue ? input.fill : kNoCell);
      categories.push_back(input.category == Input::kValue     ? -kNoCell
                           : input.category == Input::kMissing ? kNoCell
                                                               : input.category);
      is_value.push_back(input.category == Input::kValue ? 1 : 0);
    }
    const std::string cells =
        graph_.node("Gather", {features, graph_.constant(kInt64, columns)}, {{"axis", 1}});
    const std::string filled =
        graph_.node("Where", {graph_.node("Equal", {cells, cells}), cells, doubles(fills)});
    return graph_.node("Add", {graph_.node("Mul", {filled, doubles(is_value)}),
                               cast(graph_.node("Equal", {filled, doubles(categories)}), kDouble)});
  }

  std::string scaled(const std::string& inputs) {
    std::vector<double> factors = model_.input_scaling.spread;
    for (double& factor : factors) factor = factor == 0 ? 0 : 1 / factor;
    return cast(graph_.node("Mul", {graph_.node("Sub", {inputs, doubles(model_.input_scaling.centre)}),
                                    doubles(factors)}),
                kFloat);
  }

  std::string through_layers(std::string value) {
    const Network network = model_.network();
    const auto weights = [&](std::ptrdiff_t first, const OnnxGraph::Shape& shape) {
      const auto begin = model_.weights.begin() + first;
      return graph_.constant(kFloat, std::vector(begin, begin + shape.front() * shape.back()), shape);
    };
    for (const Layer& layer : network.layers()) {
      value = graph_.node("Gemm",
                          {value, weights(layer.weights_at, {layer.units, layer.inputs}),
                           weights(layer.biases_at, {1, layer.units})},
                          {{"transB", 1}});
      if (&layer != &network.layers().back()) value = activated(value, model_.hidden);
    }
    return value;
  }

  std::string unscaled(const std::string& outputs) {
    return graph_.node("Add",
                       {graph_.node("Mul", {cast(outputs, kDouble), doubles(model_.output_scaling.spread)}),
                        doubles(model_.output_scaling.centre)});
  }

  void add_classes(const std::string& logits, const std::string& outputs) {
    const std::vector<std::string>& classes = model_.schema.classes;
    std::string merits = logits;
    if (model_.schema.coding == Coding::labels) {
      std::vector<double> labels(classes.size());
      std::iota(labels.begin(), labels.end(), 1);
      merits = graph_.node(
          "Neg",
          {cast(graph_.node("Abs", {graph_.node("Sub", {unscaled(outputs), doubles(labels)})}), kFloat)});
    }
    graph_.output("prediction",
                  graph_.node("Gather", {graph_.strings(classes),
                                         graph_.node("ArgMax", {merits}, {{"axis", 1}, {"keepdims", 0}})}),
                  kString);
    if (!model_.has_probabilities()) return;
    // Logsig outputs are shared out through their logarithms, which keep their digits when all are small.
    const std::string shares =
        model_.output == Activation::softmax
            ? outputs
            : graph_.node("Softmax",
                          {graph_.node("Neg", {graph_.node("Softplus", {graph_.node("Neg", {logits})})})});
    graph_.output("probabilities", shares, kFloat, std::ssize(classes));
  }

  [[nodiscard]] std::map<std::string, std::string> metadata() const {
    const Schema& schema = model_.schema;
    const auto names = [&](const std::vector<std::size_t>& columns) {
      Json json = Json::array();
      for (const std::size_t column : columns) json.push_back(schema.columns[column]);
      return json.dump();
    };
    Json categories = Json::object();
    for (const auto& [feature, known] : schema.categories)
      categories[schema.columns[schema.features[feature]]] = known;
    return {{"features", names(schema.features)},
            {"targets", names(schema.targets)},
            {"classes", Json(schema.classes).dump()},
            {"categories", categories.dump()}};
  }

  const Model& model_;
  OnnxGraph graph_;
};

}  // namespace

std::vector<std::string> export_onnx(const std::filesystem::path& model_path,
                                     const std::filesystem::path& file, bool float64) {
  const Model model = load_model(model_path);
  if (lower_case(file.extension().string()) != ".onnx" && std::filesystem::exists(file))
    throw InputError(file.string() + ": this exists, and is no .onnx file; name another");
  require_writable_folder(std::filesystem::absolute(file).parent_path(), "name another file");
  write_atomically(file, Exporter(model).bytes(float64 ? kDouble : kFloat));

  std::vector<std::string> notes;
  if (!model.schema.categories.empty())
    notes.emplace_back(
        "give a category as its place, from 0, in the list in the file's metadata 'categories'");
  constexpr double kFarFromZero = 1000;
  for (std::size_t k = 0; k < model.inputs.size() && !float64; ++k) {
    const double spread = model.input_scaling.spread[k];
    if (spread == 0 || std::abs(model.input_scaling.centre[k]) < kFarFromZero * spread) continue;
    notes.push_back(
        fmt::format("warning: '{}' varies little for its size, so float32 may blur it; --float64 avoids that",
                    model.schema.columns[model.schema.features[model.inputs[k].feature]]));
  }
  return notes;
}

}  // namespace swarmfit
