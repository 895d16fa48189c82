#pragma once

#include <optional>

#include "kernels/scripts/logbook.hpp"
#include "kernels/scripts/rate_ladder.hpp"
#include "kernels/scripts/script.hpp"

namespace swarmfit {

/// Drives an errand's gradient method, and keeps its runs' logbooks. Lists of attempts have one for each
/// slot.
class Descender {
 public:
  explicit Descender(Errand& errand)
      : errand_(errand), books_(errand.runs.size()), ladders_(errand.runs.size()) {}

  [[nodiscard]] Logbook& book(std::size_t run) { return books_[run]; }
  [[nodiscard]] std::span<Attempt> of_run(std::vector<Attempt>& attempts, std::size_t run) const;

  /// Does the attempts as they are ordered, and books nothing. With a phase, the runs can be saved meanwhile,
  /// and runs that were saved in it go on.
  Script run(std::vector<Attempt>& attempts, Phase phase = Phase::none);

  /// Sets the rate of each attempt: the one given, or the best in short trials from the run's first attempt.
  /// Each attempt is ordered with all that its run may spend; this takes off the trials, and shares out the
  /// rest. Refinements keep the rate of their first trials.
  Script prepare(std::vector<Attempt>& attempts, bool refining);

  /// Prepares and runs the attempts, and makes the best of each run its result. After a load, it must be
  /// given the same points again.
  Script finish(std::vector<Attempt>& attempts);

  [[nodiscard]] std::vector<RunResult> results() const;

  void persist(std::size_t run, Archive& archive);

 private:
  Script tune(std::vector<Attempt>& attempts, std::vector<std::size_t> runs, Phase phase);

  Errand& errand_;
  std::vector<Logbook> books_;
  std::vector<std::optional<RateLadder>> ladders_;
};

}  // namespace swarmfit
