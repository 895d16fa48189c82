#pragma once

#include "src/report/results/results.hpp"

// The settings of study.json, in sentences.
namespace swarmfit::report {

std::string algorithms_text(const Results& results);
std::string problems_text(const Results& results);

}  // namespace swarmfit::report
