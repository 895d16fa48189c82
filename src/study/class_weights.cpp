#include "src/study/class_weights.hpp"

#include <fmt/core.h>

#include "src/support/names.hpp"

namespace swarmfit {

std::vector<double> ClassWeights::fitted(const Dataset& data, std::span<const int> rows) const {
  std::vector<double> counts(data.schema.classes.size());
  for (const int row : rows) ++counts[data.labels[row]];
  std::vector<double> weights(counts.size());
  double total = 0;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    weights[k] = balanced ? 1 / std::max(1.0, counts[k]) : given[k];
    total += weights[k] * counts[k];
  }
  for (double& weight : weights) weight *= static_cast<double>(rows.size()) / total;
  return weights;
}

ClassWeights read_class_weights(const SectionReader& reader, const Schema& schema, Loss loss) {
  constexpr const char* kKey = "class_weights";
  const std::vector<std::string> items = reader.list(kKey);
  if (items.empty()) return {loss == Loss::balanced_error, {}};
  if (schema.task != Task::classification)
    reader.refuse(kKey,
                  "class weights need classes, and the task is regression; remove them, or set the task");
  if (loss == Loss::balanced_error || loss == Loss::macro_f1)
    reader.refuse(kKey,
                  fmt::format("{} counts all classes alike; remove '{}'", name_of(kLosses, loss), kKey));
  if (items.size() == 1 && lower_case(items.front()) == "balanced") return {true, {}};

  std::vector<double> weights(schema.classes.size());
  for (const std::string& item : items) {
    const std::size_t equals = item.rfind('=');
    if (equals == std::string::npos) {
      reader.refuse(
          kKey, fmt::format("'{}' is no class weight; write balanced, or a class and a number, as in {}=5",
                            item, schema.classes.back()));
    }
    const std::string label = item.substr(0, equals);
    const auto found = std::ranges::find(schema.classes, label);
    if (found == schema.classes.end())
      reader.refuse(kKey, fmt::format("unknown class '{}'; {}", label, suggestion(label, schema.classes)));
    double& weight = weights[found - schema.classes.begin()];
    if (weight > 0) reader.refuse(kKey, fmt::format("'{}' has two weights; remove one", label));
    const Section alone{{{kKey, {{item.substr(equals + 1)}, reader.origin(kKey)}}}, {}};
    weight = SectionReader(alone, {kKey}).number(kKey, 1e-6, 1e6);
  }
  std::ranges::replace(weights, 0, 1);
  return {false, weights};
}

}  // namespace swarmfit
