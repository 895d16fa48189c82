#pragma once

#include "src/study/plan.hpp"
#include "src/support/json.hpp"

// Every resolved setting that decides results, as study.json holds it.
namespace swarmfit {

Json describe(const Method& method);

Json describe(const Plan& plan);

/// The first setting in which two descriptions differ, in words; empty if there is none.
std::string first_difference(const Json& before, const Json& now);

}  // namespace swarmfit
