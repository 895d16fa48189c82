#pragma once

#include "src/study/method.hpp"

// A setting with several values stands for a problem or a method with each, named like "pso (inertia=0.5)".
namespace swarmfit {

/// Whether a study key, or any key of an algorithm's table, may have several values.
bool can_sweep(std::string_view key);

struct SweptProblem {
  Section section;
  std::string suffix;  ///< Of its name; empty if nothing is swept.
};

/// Each combination, with the last key changing fastest. Both throw InputError.
std::vector<SweptProblem> sweep_problem(const Section& section);

/// As `read_methods`. A method is repeated only for the settings that change it.
std::vector<Method> sweep_methods(const Study& study, int evaluations_per_dim);

}  // namespace swarmfit
