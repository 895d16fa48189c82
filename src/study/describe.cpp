#include "src/study/describe.hpp"

#include <fmt/core.h>

#include "kernels/algorithms/catalog.hpp"
#include "src/study/hybrid_settings.hpp"
#include "src/support/hash.hpp"

namespace swarmfit {
namespace {

Json names_of(const Schema& schema, const std::vector<std::size_t>& columns) {
  Json names = Json::array();
  for (const std::size_t column : columns) names.push_back(schema.columns[column]);
  return names;
}

std::string difference_at(const std::string& path, const Json& before, const Json& now) {
  if (before == now) return {};
  if (before.is_object() && now.is_object()) {
    for (const Json* side : {&now, &before}) {
      for (const auto& [key, value] : side->items()) {
        std::string found = difference_at(path.empty() ? key : fmt::format("{}.{}", path, key),
                                          before.value(key, Json()), now.value(key, Json()));
        if (!found.empty()) return found;
      }
    }
    return {};
  }
  const auto brief = [](const Json& value) {
    return value.is_null() ? "absent" : value.is_object() ? "present" : value.dump();
  };
  return fmt::format("{} was {} and is now {}", path, brief(before), brief(now));
}

}  // namespace

Json describe(const Method& method) {
  Json json{{"use", method.base_name()}};
  if (method.algorithm) json["agents"] = method.agents;
  json[method.evaluations > 0 ? "evaluations" : "iterations"] = std::max(method.evaluations, method.iterations);
  for (std::size_t k = 0; method.algorithm && k < method.parameters.size(); ++k)
    json[algorithm_catalog()[*method.algorithm].parameters[k].name] = method.parameters[k];
  for (std::size_t k = 0; k < method.gradient_parameters.size(); ++k)
    json[method.gradient_key(method.gradient->parameters[k])] = method.gradient_parameters[k];
  if (method.is_hybrid()) json.update(describe(method.hybrid));
  return json;
}

Json describe(const ProblemSettings& problem) {
  const Dataset& data = problem.data;
  Json json{
      {"rows", data.rows},
      {"features", names_of(data.schema, data.schema.features)},
      {"target", names_of(data.schema, data.schema.targets)},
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
{"l2", problem.l2}, {"noise", problem.noise}, {"target_accuracy", problem.target_accuracy},
{"validation", problem.split.validation},
      {"bounds", {problem.lower, problem.upper}}};
  if (problem.split.folds > 1) {
    json["folds"] = problem.split.folds;
  } else {
    json["test"] = problem.split.test;
  }
  return json;
}

Json describe(const Plan& plan) {
  Json json{{"seed", plan.seed}, {"runs", plan.runs}, {"curve_points", plan.curve_points}};
  for (const Method& method : plan.methods) json["algorithms"][method.name] = describe(method);
  for (const Problem& problem : plan.problems)
    json["problems"][problem.settings().name] = describe(problem.settings());
  return json;
}

std::string first_difference(const Json& before, const Json& now) {
  return difference_at("", before, Json::parse(json_text(now)));
}

}  // namespace swarmfit
