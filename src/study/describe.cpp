#include "src/study/describe.hpp"

#include <fmt/core.h>

#include "kernels/algorithms/catalog.hpp"
#include "src/study/hybrid_settings.hpp"

namespace swarmfit {
namespace {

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
  if (method.algorithm && method.sample > 0) json["sample"] = method.sample;
  const char* budget = method.evaluations_per_dim > 0 ? "evaluations_per_dim"
                       : method.evaluations > 0       ? "evaluations"
                                                      : "iterations";
  json[budget] = std::max({method.evaluations_per_dim, method.evaluations, method.iterations});
  for (std::size_t k = 0; method.algorithm && k < method.parameters.size(); ++k)
    json[algorithm_catalog()[*method.algorithm].parameters[k].name] = method.parameters[k];
  for (std::size_t k = 0; k < method.gradient_parameters.size(); ++k)
    json[method.gradient_key(method.gradient->parameters[k])] = method.gradient_parameters[k];
  if (method.is_hybrid()) json.update(describe(method.hybrid));
  return json;
}

Json describe(const Plan& plan) {
  Json json{{"seed", plan.seed}, {"runs", plan.runs}, {"curve_points", plan.curve_points}};
  for (const Method& method : plan.methods) json["algorithms"][method.name] = describe(method);
  for (const Problem* problem : plan.problems) json["problems"][problem->label.name] = problem->describe();
  return json;
}

std::string first_conflict(const Json& before, const Json& now) {
  Json shared = Json::parse(json_text(now));
  shared["runs"] = std::min(shared["runs"], before.at("runs"));
  for (const char* part : {"algorithms", "problems"}) {
    Json known = Json::object();
    for (const auto& [name, settings] : shared[part].items()) {
      if (before.at(part).contains(name)) known[name] = settings;
    }
    shared[part] = std::move(known);
  }
  return difference_at("", before, shared);
}

}  // namespace swarmfit
