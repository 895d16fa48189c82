#pragma once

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

 private:
  [[nodiscard]] double rung(int place) const;

  const Descent* descent_;
  DescentOrder trial_;
  int affordable_ = 0;
  int tried_ = 0;
  int best_ = -1;
  double best_loss_ = INFINITY;
};

}  // namespace swarmfit
