#pragma once

#include "kernels/cpu/cpu_run.hpp"

namespace swarmfit {

/// It keeps references to its arguments.
class FunctionObjective final : public ObjectiveOf<double> {
 public:
  FunctionObjective(const InstructionSet& code, const FunctionProblem& function, Crew& crew)
      : code_(code.functions), function_(function.view()), work_(function.work()), crew_(crew) {}

  /// `stride` is even.
  void score(const double* points, int stride, int count, double* losses) override;

 private:
  const FunctionCode& code_;
  FunctionView function_;
  double work_;
  Crew& crew_;
};

}  // namespace swarmfit
