#pragma once

#include "kernels/cpu/cpu_slot.hpp"
#include "kernels/solvers/jacobian.hpp"

namespace swarmfit {

/// A network's loss as the solvers see it, through a slot's stages, and with its ledger kept. Vectors hold
/// unit after unit, each with its bias last.
class Surface {
 public:
  Surface(const Network& network, CpuSlot& slot);

  [[nodiscard]] const Network& network() const { return network_; }
  [[nodiscard]] const Descent& descent() const { return plan_.descent; }
  [[nodiscard]] Ledger& ledger() const { return course_.ledger; }
  [[nodiscard]] Algebra algebra() const { return {slot_.code(), slot_.crew()}; }
  [[nodiscard]] int rows() const { return slot_.view().table.rows; }
  [[nodiscard]] double l2() const { return plan_.search.l2; }
  /// 1 for each weight, and 0 for each bias.
  [[nodiscard]] const Vector& penalised() const { return penalised_; }
  [[nodiscard]] Vector start() const;

  /// Whether the descent may go on, at this cost.
  [[nodiscard]] bool affords(double cost) const {
    return ledger().stop == Stop::none && ledger().allows_step(cost);
  }

  /// These two charge themselves, and include the penalty.
  Reading measure(const Vector& weights);
  Reading differentiate(const Vector& weights, Vector& gradient);
  void for_each_jacobian_block(const Vector& weights, const std::function<void(const JacobianRows&)>& use);

  /// Shows the ledger the start, or the end of an epoch.
  void judge(const Vector& weights, Reading reading);
  void end_epoch(const Vector& weights, const Reading& reading);

 private:
  struct Places {
    std::ptrdiff_t agent, value, gradient;
  };

  [[nodiscard]] const float* at(const Sheet& sheet, int row = 0) const;
  void load(const Vector& weights);
  /// Does the duties on each chunk of the rows, and calls `after` on it.
  void pass(int first, int count, std::uint32_t duties, const std::function<void()>& after);
  Reading score(int first, int count, std::uint32_t duties);
  Reading with_penalty(Reading reading, const Vector& weights) const;
  void take_factors(int output);

  const Network& network_;
  CpuSlot& slot_;
  const DescentPlan& plan_;
  Course& course_;
  std::vector<Places> places_;
  Vector penalised_;
  JacobianRows jacobian_;
};

}  // namespace swarmfit
