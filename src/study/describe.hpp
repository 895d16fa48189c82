#pragma once

#include "src/study/plan.hpp"
#include "src/support/json.hpp"

// Every resolved setting that decides results, as study.json holds it.
namespace swarmfit {

Json describe(const Method& method);

Json describe(const Plan& plan);

/// In words, the first way in which a study differs from an earlier one, other than by more runs, algorithms
/// or problems; empty if there is none.
std::string first_conflict(const Json& before, const Json& now);

}  // namespace swarmfit
