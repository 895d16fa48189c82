#include <fmt/core.h>

#include "src/model/conform.hpp"
#include "src/model/model_file.hpp"
#include "src/study/keys.hpp"
#include "src/study/section_reader.hpp"
#include "src/study/warm_start.hpp"
#include "src/support/names.hpp"

namespace swarmfit {
namespace {

/// Coordinates are counted in float32 lanes.
constexpr double kMostWeights = 1 << 24;

SectionReader reader_of(const Section& section) {
  std::vector<std::string> keys = problem_key_names(StudyKey::Place::table);
  // Without a table, a function may have been meant.
  if (!section.settings.contains("data"))
    std::ranges::move(key_names(StudyKey::Place::function), std::back_inserter(keys));
  return {section, keys};
}

/// A lone run gets what its training rows call for. Several share one network, with room for all that the
/// table has, and each leaves at 0 what it does not need.
int count_inputs(const TableSettings& problem, std::uint32_t seed, int runs) {
  if (problem.start) return problem.start->widths.front();
  const Dataset& data = problem.data;
  if (data.missing == 0 && data.schema.categories.empty())
    return static_cast<int>(data.schema.features.size());
  const bool lone = runs == 1 && problem.split.folds == 1;
  return static_cast<int>(
      fit_inputs(data, split_rows(data, lone ? problem.split : SplitRule{}, seed, {}).train).size());
}

std::vector<int> read_widths(const SectionReader& reader, const Schema& schema, int inputs) {
  std::vector<int> widths{inputs};
  if (reader.list("hidden") != std::vector<std::string>{"0"}) {
    for (const double units : reader.numbers("hidden", 1, kMostWeights, true))
      widths.push_back(static_cast<int>(units));
  }
  widths.push_back(static_cast<int>(schema.outputs()));
  if (const double weights = Network::count_weights(widths); weights > kMostWeights) {
    reader.refuse(
        "hidden",
        fmt::format(
            "the network has {} weights, too many to hold in memory for each agent (the limit is {}); "
            "use fewer hidden units",
            weights, kMostWeights));
  }
  return widths;
}

void read_objective(const SectionReader& reader, TableSettings& problem) {
  const bool classes = problem.data.schema.task == Task::classification;
  problem.hidden = reader.choice("activation", kActivations);
  problem.output = reader.has("output") ? reader.choice("output", kOutputs)
                   : classes            ? Activation::logsig
                                        : Activation::linear;
  problem.loss = reader.choice("loss", kLosses);
  problem.l2 = reader.number("l2", 0, 1e6);
  if (reader.has("target_accuracy")) problem.target_accuracy = reader.number("target_accuracy", 0.001, 1);
  const auto require_one_hot = [&](const char* key, const char* what, const char* instead) {
    if (!classes)
      reader.refuse(key, fmt::format("{} needs classes, and the task is regression; {}, or set the task",
                                     what, instead));
    if (!problem.data.values.empty())
      reader.refuse(
          key, fmt::format("{} needs one-hot targets of 0 and 1; {}, or remove 'coding' and 'target_scale'",
                           what, instead));
  };
  if (problem.loss == Loss::cross_entropy || counts_classes(problem.loss))
    require_one_hot("loss", "this loss", "use mse or mae");
  if (problem.output == Activation::softmax) require_one_hot("output", "softmax", "use linear");
  if (problem.target_accuracy > 0) require_one_hot("target_accuracy", "a target accuracy", "remove it");
  if (!suits(problem.loss, problem.output)) {
    reader.refuse("output", "cross-entropy needs probabilities; use the output softmax or logsig");
  }
  problem.class_weights = read_class_weights(reader, problem.data.schema, problem.loss);
}

/// Spells the classes' targets out as numbers, unless they are plain one-hot ones.
void code_targets(const SectionReader& reader, TableSettings& problem) {
  Dataset& data = problem.data;
  data.schema.coding = reader.choice("coding", kCodings);
  problem.target_scale = reader.choice("target_scale", kTargetScales);
  const bool labels = data.schema.coding == Coding::labels;
  if (data.schema.task == Task::regression) {
    if (labels)
      reader.refuse(
          "coding",
          "labels are a coding of classes, and the task is regression; remove 'coding', or set the task");
  } else if (labels) {
    for (const int label : data.labels) data.values.push_back(label + 1);
  } else if (problem.target_scale.value_or(Scale::none) != Scale::none) {
    data.values.resize(data.rows * data.schema.outputs());
    for (std::size_t row = 0; row < data.rows; ++row)
      data.values[row * data.schema.outputs() + data.labels[row]] = 1;
  }
}

SplitRule read_split(const SectionReader& reader, const Dataset& data) {
  SplitRule rule{.validation = reader.number("validation", 0, 0.99)};
  if (reader.has("folds")) {
    rule.folds = reader.whole("folds", 2, static_cast<int>(data.rows));
  } else {
    rule.test = reader.number("test", 0, 0.99);
  }
  if (rule.validation + (rule.folds > 1 ? 1.0 / rule.folds : rule.test) >= 1)
    reader.refuse("validation", "the validation and test rows leave none to train on; lower their shares");
  if (rule.test == 0 && rule.validation == 0) return rule;
  const Split rows = split_rows(data, rule, 0, {});
  const auto require_some = [&](const char* key, double share, const std::vector<int>& part) {
    if (share == 0 || !part.empty()) return;
    reader.refuse(key, fmt::format("a share of {} holds out none of the {} rows; raise '{}', or set it to 0",
                                   share, data.rows, key));
  };
  require_some("test", rule.test, rows.test);
  require_some("validation", rule.validation, rows.validation);
  return rule;
}

/// Returns the section as the model completes it.
Section take_start(const Section& section, Dataset& data, TableSettings& problem) {
  const SectionReader reader = reader_of(section);
  Model& model = problem.start.emplace(load_model(reader.text("start")));
  conform(data, model, reader.text("data"));
  const bool same_table =
      model.provenance && model.provenance->rows_hash == rows_hash(model, data, *model.provenance);
  Section settled = started_from(model, section, reader, same_table);
  if (!same_table || reader_of(settled).number("test", 0, 1) == 0) model.provenance.reset();
  return settled;
}

}  // namespace

Dataset read_problem_data(const Section& section) {
  const SectionReader reader = reader_of(section);
  if (!reader.has("data"))
    reader.refuse(
        "data", "the problem has no table; add data = \"iris\", or the path of a file, or name a 'function'");
  DataRequest request{reader.text("data"),
                      reader.list("target"),
                      reader.list("ignore"),
                      reader.has("task") ? std::optional(reader.choice("task", kTasks)) : std::nullopt,
                      reader.origin("data"),
                      reader.origin("target"),
                      reader.origin("ignore"),
                      reader.list("categorical"),
                      reader.list("keep"),
                      reader.has("encoding") ? reader.text("encoding") : ""};
  if (reader.has("start")) request_like(load_model(reader.text("start")), request);
  return load_dataset(request);
}

TableSettings read_table_problem(const Section& section, Dataset data, std::uint32_t seed, int runs) {
  TableSettings problem;
  const Section settled = section.settings.contains("start") ? take_start(section, data, problem) : section;
  const SectionReader reader = reader_of(settled);
  problem.scale = reader.choice("scale", kScales);
  const std::vector<double> bounds = reader.interval("bounds");
  problem.lower = bounds[0];
  problem.upper = bounds[1];
  problem.noise = reader.number("noise", 0, 10);

  problem.data = std::move(data);
  problem.source = reader.text("data");
  problem.name = reader.has("name") ? reader.text("name") : stem_of(problem.source);
  problem.origin = reader.origin("hidden");
  code_targets(reader, problem);
  read_objective(reader, problem);
  problem.split = read_split(reader, problem.data);
  problem.widths = read_widths(reader, problem.data.schema, count_inputs(problem, seed, runs));
  return problem;
}

}  // namespace swarmfit
