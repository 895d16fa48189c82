// A table problem for study.json, and for the log.
#include <fmt/core.h>

#include "src/study/table_problem.hpp"
#include "src/support/hash.hpp"

namespace swarmfit {
namespace {

std::string summary_line(const TableProblem& problem) {
  const TableSettings& settings = problem.settings();
  std::string shape;
  for (const int width : settings.widths) shape += fmt::format("{}{}", shape.empty() ? "" : "-", width);
  const int validation = problem.for_engines().most_validation_rows;
  const std::size_t held_out = settings.data.rows - problem.for_engines().most_rows - validation;
  std::string split = settings.split.folds > 1 ? fmt::format("{} folds", settings.split.folds)
                      : held_out > 0           ? fmt::format("{} held out", held_out)
                                               : "none held out";
  if (validation > 0) split += fmt::format(", {} for validation", validation);
  return fmt::format("{}: {} rows ({}), a {} network of {} weights, loss {}", settings.name,
                     settings.data.rows, split, shape, problem.for_engines().network.dim(),
                     name_of(kLosses, settings.loss));
}

}  // namespace

Json TableProblem::describe() const {
  const TableSettings& problem = settings_;
  const Dataset& data = problem.data;
  Json json{
      {"rows", data.rows},
      {"features", column_names(data.schema, data.schema.features)},
      {"target", column_names(data.schema, data.schema.targets)},
      {"task", name_of(kTasks, data.schema.task)},
      {"classes", data.schema.classes},
      {"data_hash", fmt::format("{:016x}", hash_of(data.inputs, hash_of(data.labels, hash_of(data.values))))},
      {"hidden", std::vector(problem.widths.begin() + 1, problem.widths.end() - 1)},
      {"activation", name_of(kActivations, problem.hidden)},
      {"output", name_of(kOutputs, problem.output)},
      {"loss", name_of(kLosses, problem.loss)},
      {"scale", name_of(kScales, problem.scale)},
      {"coding", name_of(kCodings, data.schema.coding)},
      {"target_scale", name_of(kTargetScales, problem.target_scale)},
      {"l2", problem.l2},
      {"noise", problem.noise},
      {"target_accuracy", problem.target_accuracy},
      {"validation", problem.split.validation},
      {"bounds", {problem.lower, problem.upper}}};
  for (const auto& [feature, names] : data.schema.categories)
    json["categories"][std::to_string(feature)] = names;
  if (problem.class_weights.balanced) json["class_weights"] = "balanced";
  if (!problem.class_weights.given.empty()) json["class_weights"] = problem.class_weights.given;
  if (const std::optional<Model>& start = problem.start) {
    // The scaling is the model's.
    json.erase("scale");
    json.erase("target_scale");
    json["start"] = fmt::format("{:016x}", hash_of(start->weights, hash_of(start->input_scaling.centre)));
  }
  if (problem.split.folds > 1) {
    json["folds"] = problem.split.folds;
  } else {
    json["test"] = problem.split.test;
  }
  return json;
}

std::vector<std::string> TableProblem::notes() const {
  std::vector<std::string> lines = settings_.data.notes;
  lines.push_back(summary_line(*this));
  if (settings_.start && settings_.start->provenance)
    lines.emplace_back("every run holds out the rows that the model to start from was kept from");
  if (has_unreachable_targets()) {
    lines.push_back(fmt::format(
        "warning: {} has targets outside the range of its output, 0 to 1, which no method can fit; "
        "remove 'target_scale' unless that is meant",
        label.name));
  }
  return lines;
}

}  // namespace swarmfit
