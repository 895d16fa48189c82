#pragma once

#include "src/selftest/trial.hpp"

namespace swarmfit {

/// Random points of each function. CEC2017's data is made up, so that no files are needed.
std::vector<TrialSetup> every_function();

/// The setup with Rastrigin's function, in the setup's own box, in place of its network.
TrialSetup on_rastrigin(int dim, TrialSetup setup);

}  // namespace swarmfit
