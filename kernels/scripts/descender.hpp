#pragma once

#include "kernels/scripts/logbook.hpp"
#include "kernels/scripts/script.hpp"

namespace swarmfit {

/// Drives an errand's gradient method, and keeps its runs' logbooks. Lists of attempts have one for each
/// slot.
class Descender {
 public:
  explicit Descender(Errand& errand) : errand_(errand), books_(errand.runs.size()) {}

  [[nodiscard]] Logbook& book(std::size_t run) { return books_[run]; }
  [[nodiscard]] std::span<Attempt> of_run(std::vector<Attempt>& attempts, std::size_t run) const;

  /// Does the attempts as they are ordered, and books nothing.
  Script run(std::vector<Attempt>& attempts);

  /// Sets the rate of each attempt: the one given, or the best in short trials from the run's first attempt.
  /// Each attempt is ordered with all that its run may spend; this takes off the trials, and shares out the
  /// rest.
  Script prepare(std::vector<Attempt>& attempts, bool reuse_rates);

  /// Prepares and runs the attempts, and makes the best of each run its result.
  Script finish(std::vector<Attempt>& attempts);

  [[nodiscard]] std::vector<RunResult> results() const;

 private:
  Script tune(std::vector<Attempt>& attempts, std::vector<std::size_t> runs);

  Errand& errand_;
  std::vector<Logbook> books_;
};

}  // namespace swarmfit
