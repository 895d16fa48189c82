#pragma once

#include "kernels/cpu/crew.hpp"
#include "kernels/cpu/instruction_set.hpp"
#include "kernels/engine.hpp"

namespace swarmfit {

class CpuEngine final : public Engine {
 public:
  /// `memory` is how many bytes the engine may use.
  CpuEngine(const InstructionSet& code, int threads, double memory);

  [[nodiscard]] static double run_bytes(const Job& job);

  [[nodiscard]] std::string obstacle(const Job& job) const override;
  void run(std::span<const Job> jobs, const Listener& listener) override;

 private:
  const InstructionSet& code_;
  int threads_;
  double memory_;
};

}  // namespace swarmfit
