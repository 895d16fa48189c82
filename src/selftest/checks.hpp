#pragma once

#include "src/selftest/trial.hpp"

// Checks of an engine against the float64 reference. Each returns its first disagreement, or nothing.
namespace swarmfit {

/// The result's weights have its loss.
std::string loss_fault(const Trial& trial, const RunResult& result);

/// The curve never rises, and ends at the result.
std::string curve_fault(const Job& job, const RunResult& result);

/// The start's draws are Philox's, bit for bit. Only the setup's sizes, seed and runs matter.
std::string check_random_words(const Subject& subject, const TrialSetup& setup);

/// Every loss that the engine reports is that of its proposal.
std::string check_scores(const Subject& subject, const TrialSetup& setup);

/// Each step proposes what the reference algorithm does with the same draws, and spends as much.
std::string check_steps(const Subject& subject, const TrialSetup& setup);

/// Whole runs spend their budgets exactly, differ from one another, and return a point in the box that has
/// the reported loss, at the end of a curve that never rises.
std::string check_whole_runs(const Subject& subject, const TrialSetup& setup);

/// A sampled search scores each batch on that turn's rows, keeps to its `evaluations`, and reports a loss on
/// all rows.
std::string check_samples(const Subject& subject, const TrialSetup& setup);

/// The setup's runs come out the same in reverse order, and the last of them alone.
std::string check_batch_mates(const Subject& subject, const TrialSetup& setup);

/// Each pairing of activation, output and loss that a study allows, on the given widths.
std::vector<reference::NetworkShape> every_objective(const std::vector<int>& widths);

}  // namespace swarmfit
