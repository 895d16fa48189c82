#include "kernels/cpu/cpu_descents.hpp"

#include <deque>

#include "kernels/cpu/denormals.hpp"
#include "kernels/descent/costs.hpp"
#include "kernels/solvers/solvers.hpp"

namespace swarmfit {
namespace {

class CpuDescents final : public DescentBatch {
 public:
  CpuDescents(const InstructionSet& code, const Job& job, RunId id, std::shared_ptr<const DescentTable> table,
              Crew& crew)
      : job_(job), table_(std::move(table)), layout_(cpu_descent_layout(job)), solvers_(job.slots_per_run()) {
    const TableView view{id, table_->values.data(), table_->facts.rows, table_->facts.validation_rows};
    for (int k = 0; k < job.slots_per_run(); ++k) slots_.emplace_back(code, layout_, view, crew);
  }

  [[nodiscard]] const TableFacts& facts(std::size_t /*run*/) const override { return table_->facts; }

  [[nodiscard]] const TableView* tables() const override { return &slots_.front().view().table; }

  void start(std::span<const Attempt> attempts) override {
    for (std::size_t k = 0; k < attempts.size(); ++k) {
      const Slot& slot = slots_[k].view();
      *slot.course = attempts[k].opening(slot.course->carry);
      std::ranges::copy(attempts[k].point, slot.point);
    }
  }

  /// One slot after another, so that only one holds a solver's matrices.
  void advance(bool briefly) override {
    // Enough that threads do not contend for the listener.
    constexpr double kBurstWeights = 1e8;
    [[maybe_unused]] const FlushDenormals flush;
    double evaluations = briefly ? 2 * kGradientCost : kBurstWeights / job_.search.dim / table_->facts.rows;
    for (std::size_t k = 0; k < slots_.size(); ++k) {
      const Ledger& ledger = slots_[k].view().course->ledger;
      const double limit = ledger.spent + evaluations;
      std::unique_ptr<Solver>& solver = solvers_[k];
      if (job_.descent.solves_on_cpu() && !solver && ledger.stop == Stop::none) {
        solver = make_solver(job_.problem->network, slots_[k]);
        solver->begin();
      }
      while (ledger.stop == Stop::none && ledger.spent < limit) {
        if (solver) solver->go_on();
        if (!solver) slots_[k].tick();
      }
      if (ledger.stop == Stop::none) return;
      solver.reset();
      evaluations = limit - ledger.spent;
    }
  }

  void read_ledgers(std::span<Attempt> attempts) override {
    for (std::size_t k = 0; k < attempts.size(); ++k) attempts[k].ledger = slots_[k].view().course->ledger;
  }

  void collect(std::span<Attempt> attempts) override {
    for (std::size_t k = 0; k < attempts.size(); ++k) {
      const Slot& slot = slots_[k].view();
      std::copy_n(slot.point, attempts[k].point.size(), attempts[k].point.begin());
      attempts[k].curve.assign(slot.curve, slot.curve + attempts[k].ledger.curve_size);
    }
  }

  void persist(std::size_t /*run*/, Archive& archive) override {
    for (std::size_t k = 0; k < slots_.size(); ++k) {
      slots_[k].persist(archive);
      bool solving = solvers_[k] != nullptr;
      archive.values(solving);
      if (solving && archive.loading()) solvers_[k] = make_solver(job_.problem->network, slots_[k]);
      if (solving) solvers_[k]->persist(archive);
    }
  }

 private:
  const Job& job_;
  std::shared_ptr<const DescentTable> table_;
  DescentLayout layout_;
  std::deque<CpuSlot> slots_;
  std::vector<std::unique_ptr<Solver>> solvers_;
};

}  // namespace

std::unique_ptr<DescentBatch> make_cpu_descents(const InstructionSet& code, const Job& job, RunId id,
                                                std::shared_ptr<const DescentTable> table, Crew& crew) {
  return std::make_unique<CpuDescents>(code, job, id, std::move(table), crew);
}

double cpu_descent_bytes(const Job& job) {
  // The table is a second copy for a moment, and a point is held in a few places.
  constexpr int kPoints = 4;
  const double slot = static_cast<double>(cpu_descent_layout(job).workspace_bytes()) +
                      1.0 * kPoints * sizeof(float) * job.search.dim;
  return 2 * DescentTable::bytes_for(*job.problem) + slot * job.slots_per_run() + solver_bytes(job);
}

}  // namespace swarmfit
