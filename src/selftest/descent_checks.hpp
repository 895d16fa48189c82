#pragma once

#include "src/selftest/trial.hpp"

// Checks of an engine's gradient methods and hybrids. Each returns its first disagreement, or nothing.
namespace swarmfit {

/// After `iterations` epochs, the weights are those of the reference method with the same draws. The setup
/// must give the learning rate.
std::string check_descent(const Subject& subject, const TrialSetup& setup);

/// Whole runs keep within their budgets, account for them, lower the loss, and return weights that have the
/// reported loss, at the end of a curve that never rises.
std::string check_trained_runs(const Subject& subject, const TrialSetup& setup);

/// Each gradient method that runs on the kind of engine, with each of its regularisers.
std::vector<TrialSetup> every_descent(EngineKind kind);

}  // namespace swarmfit
