#include "swarmfit/predict.hpp"

#include <algorithm>
#include <numeric>

#include "src/data/cell.hpp"
#include "src/model/model_file.hpp"
#include "src/support/csv.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {

Predictions predict(const std::filesystem::path& model_path, const std::string& data,
                    const PredictOptions& options) {
  const Model model = load_model(model_path);
  const Schema& schema = model.schema;
  if (options.probabilities && !model.has_probabilities())
    throw InputError(
        "--probabilities needs a model with a softmax or logsig output for each class; remove it, or train "
        "such a model");
  const Dataset table = load_inputs({data, "", options.encoding}, schema);
  std::vector<int> rows(table.rows);
  std::iota(rows.begin(), rows.end(), 0);

  Predictions predictions{.classes = schema.classes, .notes = table.notes};
  if (const auto label = std::ranges::find_if(schema.classes, looks_like_formula);
      label != schema.classes.end())
    predictions.notes.push_back("in CSV, labels such as " + data::shown(*label) +
                                " get a leading apostrophe, so that no spreadsheet runs them");
  for (const std::size_t column : schema.targets) predictions.targets.push_back(schema.columns[column]);
  apply_model(model, table, rows, [&](int /*row*/, std::span<const double> outputs, int label) {
    if (schema.task == Task::classification) {
      predictions.labels.push_back(label);
    } else {
      predictions.values.insert(predictions.values.end(), outputs.begin(), outputs.end());
    }
    if (!options.probabilities) return;
    const double total = std::reduce(outputs.begin(), outputs.end());
    for (const double output : outputs) predictions.probabilities.push_back(output / total);
  });
  return predictions;
}

}  // namespace swarmfit
