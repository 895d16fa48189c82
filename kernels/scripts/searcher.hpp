#pragma once

#include "kernels/scripts/batches.hpp"
#include "kernels/scripts/script.hpp"

namespace swarmfit {

/// Drives an errand's population method.
class Searcher {
 public:
  explicit Searcher(Errand& errand)
      : errand_(errand), evaluations_(errand.runs.size()), solved_(errand.runs.size()) {}

  /// Takes that many steps, or fewer if all runs finish. Runs that were saved here take what they had left.
  Script advance(std::int64_t steps);
  void adopt(const Picks& picks);
  void rescore();

  [[nodiscard]] std::int64_t evaluations(std::size_t run) const { return evaluations_[run]; }
  /// Of the slowest run.
  [[nodiscard]] std::int64_t left() const;

 private:
  void take_progress();

  Errand& errand_;
  std::vector<std::int64_t> evaluations_;
  std::vector<bool> solved_;
};

}  // namespace swarmfit
