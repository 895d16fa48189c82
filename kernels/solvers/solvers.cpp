#include "kernels/solvers/solvers.hpp"

#include "kernels/descent/costs.hpp"
#include "kernels/solvers/surface.hpp"

namespace swarmfit {
namespace {

/// For an order that allows no step.
class Scorer final : public Solver {
 public:
  Scorer(const Network& network, CpuSlot& slot) : surface_(network, slot) {}

  void begin() override {
    const Vector start = surface_.start();
    surface_.judge(start, surface_.measure(start));
  }

  void go_on() override { surface_.ledger().stop = Stop::budget; }
  void persist(Archive& /*archive*/) override {}

 private:
  Surface surface_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const Network& network, CpuSlot& slot) {
  // The order decides, and not what is left of it, so that a loaded solver is of the same kind.
  if (!Ledger{slot.view().course->ledger.order}.allows_step(kGradientCost))
    return std::make_unique<Scorer>(network, slot);
  return slot.plan().descent.rule == Rule::lbfgs ? make_lbfgs(network, slot) : make_marquardt(network, slot);
}

double solver_bytes(const Job& job) {
  constexpr double kVectors = 12;
  if (!job.descent.solves_on_cpu()) return 0;
  const double dim = job.search.dim;
  if (job.descent.rule == Rule::lbfgs) return sizeof(double) * dim * (kVectors + 2 * job.descent.history);
  const double size = system_size(job.problem->network, job.descent_rows());
  // Two tables of products, and each layer's factors with their padding.
  double row_values = 2 * size;
  for (const Layer& layer : job.problem->network.layers())
    row_values += layer.inputs + 16 + (layer.units + 32.0) * job.problem->network.outputs();
  return sizeof(double) * (4 * size * size + dim * (kVectors + (size < dim ? size : 0)) +
                           row_values * cpu_descent_layout(job).plan().chunk_rows);
}

}  // namespace swarmfit
