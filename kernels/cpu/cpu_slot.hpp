#pragma once

#include "kernels/archive.hpp"
#include "kernels/cpu/crew.hpp"
#include "kernels/cpu/instruction_set.hpp"
#include "kernels/descent/layout.hpp"
#include "kernels/engine.hpp"

namespace swarmfit {

DescentLayout cpu_descent_layout(const Job& job);

/// The memory of a descent on the CPU, and the loop over its stages. It keeps references to its arguments.
class CpuSlot {
 public:
  CpuSlot(const InstructionSet& code, const DescentLayout& layout, const TableView& table, Crew& crew);
  CpuSlot(const CpuSlot&) = delete;
  CpuSlot& operator=(const CpuSlot&) = delete;

  /// Lets the pilot set the duties, and does them.
  void tick();
  /// Does the duties that the course names. The caller has flushed denormals.
  void do_duties();
  void persist(Archive& archive);

  [[nodiscard]] const DescentPlan& plan() const { return plan_; }
  [[nodiscard]] const Slot& view() const { return slot_; }
  [[nodiscard]] const InstructionSet& code() const { return code_; }
  [[nodiscard]] Crew& crew() const { return crew_; }

 private:
  Course course_{};
  const InstructionSet& code_;
  const DescentLayout& layout_;
  Crew& crew_;
  DescentPlan plan_;
  AlignedVector<float> workspace_;
  std::vector<float> point_;
  std::vector<CurvePoint> curve_;
  Slot slot_;
};

}  // namespace swarmfit
