#include "src/study/suitability.hpp"

#include <fmt/core.h>

#include "kernels/descent/costs.hpp"
#include "src/model/choices.hpp"

namespace swarmfit {
namespace {

/// Kernels number the cells of a table in an int.
constexpr double kMostCells = 1 << 30;
/// Batches, empty ones too, and steps are counted in 32 bits.
constexpr std::int64_t kMostIterations = 1'000'000'000;
constexpr double kLargestSystem = 4096;

std::string search_fault(const Job& job) {
  const Search& search = job.search;
  if (1.0 * search.population * round_up(search.dim, 16) > kMostCells) {
    return fmt::format(
        "has {} agents of {} {}, more than the {} that a run may hold in memory; use fewer agents or {}",
        search.population, search.dim, job.function != nullptr ? "coordinates" : "weights", kMostCells,
        job.function != nullptr ? "dimensions" : "hidden units");
  }
  if (job.sample > 0 && job.problem->network.scoring_view().loss == Loss::macro_f1)
    return "has a 'sample', and macro-f1 is no mean over rows; remove 'sample', or use balanced-accuracy";
  if (search.iterations < 2) {
    return fmt::format("starts with {} points, over a third of its search's budget; raise the budget{}",
                       search.population, job.takes_gradients() ? ", or lower 'final_share'" : "");
  }
  if (search.iterations > kMostIterations)
    return fmt::format("has more than {} iterations; lower the budget", kMostIterations);
  return {};
}

std::string objective_fault(const Job& job) {
  const Network& network = job.problem->network;
  const NetworkView view = network.logit_view();
  const bool squared = view.loss == Loss::mse || view.loss == Loss::row_sse;
  if (counts_classes(view.loss))
    return "needs a gradient, and a loss that counts errors has none; use the loss cross-entropy or mse, or "
           "a population "
           "method alone";
  if (job.descent.composite > 0 && (!squared || view.output != Activation::logsig))
    return "has 'composite', which needs a logsig output and the loss mse or row-sse; use those, or remove "
           "it";
  if (!job.descent.needs_jacobian()) return {};
  if (!squared)
    return fmt::format(
        "needs a squared error, and the loss is {}; use the loss mse, or the method lbfgs or adam",
        name_of(kLosses, view.loss));
  if (system_size(network, job.descent_rows()) > kLargestSystem) {
    return fmt::format(
        "has too many weights: with {} weights and {} errors, both over {}, each step would solve too "
        "large a system; use lbfgs or adam, or fewer hidden units",
        network.dim(), 1.0 * job.descent_rows() * network.outputs(), kLargestSystem);
  }
  if (job.descent.rule == Rule::br && job.search.l2 > 0)
    return "chooses its own penalty; remove 'l2', or use lm";
  return {};
}

std::string batch_fault(const Job& job) {
  const Descent& descent = job.descent;
  const double batch = descent.batch > 0 ? descent.batch : job.descent_rows();
  double widest = 0;
  for (const Layer& layer : job.problem->network.layers())
    widest = std::max<double>({widest, 1.0 * layer.inputs, 1.0 * layer.units});
  if (descent.batch_norm > 0 && batch < 2)
    return "cannot normalise a batch of one row; raise 'batch', or remove 'batch_norm'";
  if ((descent.batch_norm > 0 || descent.dropout > 0) && batch * (widest + 16) > kMostCells)
    return "has too large a batch for dropout or normalisation; lower 'batch'";
  return {};
}

std::string budget_fault(const Job& job) {
  const double step = 1 + descent_costs(job.descent, job.problem->network, job.descent_rows())
                              .step(job.descent, job.descent_rows());
  auto most = static_cast<double>(job.search.budget);
  if (job.kind == JobKind::hybrid) {
    if (job.hybrid.steps == 0 && !job.hybrid.finishes) return {};
    const auto last = static_cast<double>(job.hybrid.evaluations - job.search.budget);
    most = std::max(job.hybrid.steps > 0 ? most : 0, last) / job.search.picks;
  } else if (job.order.epochs < kUnlimited) {
    return job.order.epochs > kMostIterations
               ? fmt::format("has more than {} epochs; lower 'iterations'", kMostIterations)
               : "";
  }
  // One more evaluation scores the result.
  if (most >= step + 1) return {};
  return fmt::format("cannot afford one step, which takes {} evaluations where it has {}; raise the budget{}",
                     Ledger::whole(step + 1), std::floor(most),
                     job.descent.needs_jacobian() ? ", or use lbfgs or adam" : "");
}

}  // namespace

std::string unsuitability(const Job& job) {
  std::string fault = job.searches() ? search_fault(job) : "";
  for (const auto check : {objective_fault, batch_fault, budget_fault}) {
    if (fault.empty() && job.takes_gradients()) fault = check(job);
  }
  return fault;
}

}  // namespace swarmfit
