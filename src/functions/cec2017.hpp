#pragma once

#include "src/functions/catalog.hpp"
#include "src/functions/cec_data.hpp"

namespace swarmfit {

/// F1 and F3 to F30, as the organisers' code numbers and computes them. Their data comes from the data
/// folder.
std::vector<FunctionInfo> cec2017_functions();

/// Each function at each dimension that it has.
std::vector<CecCase> cec2017_cases();

/// `data` has an entry for each of the function's components.
Benchmark make_cec2017(int number, const std::vector<CecFrame>& data);

}  // namespace swarmfit
