#pragma once

#include <memory>

#include "kernels/cpu/cpu_slot.hpp"

namespace swarmfit {

/// A gradient method that solves in float64 on the CPU. It does the order in a slot's ledger from the slot's
/// point.
class Solver {
 public:
  virtual ~Solver() = default;

  /// Scores the start. A solver that is loaded instead goes straight on.
  virtual void begin() = 0;
  /// Takes an epoch, or stops the ledger.
  virtual void go_on() = 0;
  virtual void persist(Archive& archive) = 0;
};

std::unique_ptr<Solver> make_solver(const Network& network, CpuSlot& slot);

/// lm and br.
std::unique_ptr<Solver> make_marquardt(const Network& network, CpuSlot& slot);
std::unique_ptr<Solver> make_lbfgs(const Network& network, CpuSlot& slot);

/// Beyond the slot's own memory.
double solver_bytes(const Job& job);

}  // namespace swarmfit
