#pragma once

#include <string>

#include "src/reference/descent.hpp"
#include "src/reference/optimisers.hpp"

namespace swarmfit::reference {

// Each runs a setup that `descend` has checked.
Point first_order(const DescentSetup& setup);
Point rprop(const DescentSetup& setup);
Point sarprop(const DescentSetup& setup);
Point levenberg_marquardt(const DescentSetup& setup);
Point bayesian_regularisation(const DescentSetup& setup);

inline double parameter(const DescentSetup& setup, const std::string& name) {
  const auto found = setup.parameters.find(name);
  return found == setup.parameters.end() ? 0 : found->second;
}

inline int row_count(const DescentSetup& setup) { return static_cast<int>(setup.inputs.size()); }

inline int batch_rows(const DescentSetup& setup) {
  if (setup.method == "trainc") return 1;
  const double given = parameter(setup, "batch");
  return given < 1 || given >= row_count(setup) ? row_count(setup) : static_cast<int>(given);
}

inline bool is_squared(Loss loss) { return loss == Loss::mse || loss == Loss::row_sse; }

inline bool uses_composite(const DescentSetup& setup, int epoch) {
  return setup.network.output == Activation::logsig && is_squared(setup.network.loss) &&
         epoch < parameter(setup, "composite") * setup.epochs;
}

}  // namespace swarmfit::reference
