#pragma once

#include "src/functions/catalog.hpp"

namespace swarmfit {

/// Yao, Liu and Lin's 23, as Mirjalili's code computes them, and the five of the Levy-GWO study.
std::vector<FunctionInfo> classical_functions();

}  // namespace swarmfit
