#pragma once

#include "kernels/archive.hpp"
#include "kernels/engine.hpp"

namespace swarmfit {

/// Chooses a learning rate by short trials from one start, down a ladder of rates. A trial is judged on the
/// validation rows if there are any, and otherwise on the training rows.
class RateLadder {
 public:
  /// `order` is the descent that the rate is for, with the budget that the trials come out of.
  RateLadder(const Job& job, int rows, const DescentOrder& order);

  [[nodiscard]] bool finished() const;
  [[nodiscard]] DescentOrder next() const;
  void note(const Ledger& trial);
  [[nodiscard]] double rate() const;
  /// Of the order's evaluations, after the trials so far.
  [[nodiscard]] double evaluations_left() const { return evaluations_left_; }

  void persist(Archive& archive) {
    archive.values(trial_, affordable_, tried_, best_, best_loss_, evaluations_left_);
  }

 private:
  [[nodiscard]] double rung(int place) const;

  const Descent* descent_;
  DescentOrder trial_;
  double evaluations_left_;
  int affordable_ = 0;
  int tried_ = 0;
  int best_ = -1;
  double best_loss_ = INFINITY;
};

}  // namespace swarmfit
