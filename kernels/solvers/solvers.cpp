#include "kernels/solvers/solvers.hpp"

#include "kernels/descent/costs.hpp"
#include "kernels/solvers/surface.hpp"

namespace swarmfit {

Script solve(const Network& network, CpuSlot& slot) {
  Surface surface(network, slot);
  if (surface.ledger().order.steps == 0 || !surface.affords(kGradientCost)) {
    const Vector start = surface.start();
    surface.judge(start, surface.measure(start));
  } else if (surface.descent().rule == Rule::lbfgs) {
    co_await lbfgs(surface);
  } else {
    co_await marquardt(surface);
  }
  if (surface.ledger().stop == Stop::none) surface.ledger().stop = Stop::budget;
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
