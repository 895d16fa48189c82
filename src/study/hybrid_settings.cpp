#include "src/study/hybrid_settings.hpp"

#include <fmt/core.h>

namespace swarmfit {
namespace {

constexpr int kMostPicks = 256;
constexpr std::int64_t kMostSteps = 1'000'000'000;

constexpr HybridKey kKeys[] = {
    {"mode", "alternating", "or sequential, where the gradient method only ends the run (as in abc+lm)"},
    {"period", "10", "iterations between refinements"},
    {"k", "1", "best points that are refined at a time (3 in levy-gwo+dni)"},
    {"steps", "20", "in a refinement (3 for lm and br; an epoch of mini-batches)"},
    {"write_back", "weights", "what the search gets back: weights, fitness or none"},
    {"final_share", "0.2", "of the budget, for the gradient method to end the run (0.5 if sequential)"},
    {"start_bound", "1", "the first agents keep this close to 0, where units are not saturated"}};

constexpr Choice<bool> kSequential[] = {{"alternating", false}, {"sequential", true}};
constexpr Choice<WriteBack> kWriteBacks[] = {
    {"weights", WriteBack::weights}, {"fitness", WriteBack::fitness}, {"none", WriteBack::none}};

}  // namespace

std::span<const HybridKey> hybrid_keys() { return kKeys; }

HybridRecipe read_hybrid(const SectionReader& reader, std::string_view pair) {
  HybridRecipe hybrid{.sequential = pair == "abc+lm", .picks = pair == "levy-gwo+dni" ? 3 : 1};
  if (reader.has("mode")) hybrid.sequential = reader.choice("mode", kSequential);
  if (hybrid.sequential) {
    hybrid.final_share = 0.5;
    for (const char* key : {"period", "steps", "write_back"}) {
      if (reader.has(key))
        reader.refuse(
            key,
            fmt::format("'{}' has no use in a sequential hybrid; remove it, or set mode = \"alternating\"",
                        key));
    }
  }
  if (reader.has("period")) hybrid.period = reader.whole<std::int64_t>("period", 1, kMostSteps);
  if (reader.has("k")) hybrid.picks = reader.whole("k", 1, kMostPicks);
  if (reader.has("steps")) hybrid.steps = reader.whole<std::int64_t>("steps", 0, kMostSteps);
  if (reader.has("write_back")) hybrid.write_back = reader.choice("write_back", kWriteBacks);
  if (reader.has("final_share")) hybrid.final_share = reader.number("final_share", 0, 0.99);
  if (reader.has("start_bound")) hybrid.start_bound = reader.number("start_bound", 1e-6, 1e15);
  return hybrid;
}

Json describe(const HybridRecipe& hybrid) {
  Json json{{"mode", name_of(kSequential, hybrid.sequential)},
            {"k", hybrid.picks},
            {"final_share", hybrid.final_share},
            {"start_bound", hybrid.start_bound}};
  if (hybrid.sequential) return json;
  json["period"] = hybrid.period;
  json["steps"] = hybrid.steps ? Json(*hybrid.steps) : Json("auto");
  json["write_back"] = name_of(kWriteBacks, hybrid.write_back);
  return json;
}

}  // namespace swarmfit
