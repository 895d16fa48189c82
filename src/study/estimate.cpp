#include "src/study/estimate.hpp"

#include <cmath>

#include "kernels/algorithms/catalog.hpp"
#include "kernels/cuda/descent_plan.hpp"
#include "kernels/cuda/plan.hpp"
#include "kernels/descent/costs.hpp"

namespace swarmfit {
namespace {

/// A run's budget, by what it is spent on.
struct Spending {
  double searching = 0;  ///< Evaluations.
  double descending = 0;
  double steps = 0;
  double refinements = 0;
};

Spending spending_of(const Job& job) {
  const auto budget = static_cast<double>(job.budget());
  if (!job.takes_gradients()) return {.searching = budget};
  const DescentCosts costs = descent_costs(job.descent, job.problem->network, job.descent_rows());
  const double step = costs.step(job.descent, job.descent_rows());
  Spending spending;
  if (job.searches()) {
    const double search = static_cast<double>(job.hybrid.period) * job.search.population;
    const double rounds = static_cast<double>(job.search.budget) /
                          (search + step * static_cast<double>(job.hybrid.steps) * job.search.picks);
    spending = {.searching = rounds * search, .refinements = job.hybrid.steps > 0 ? rounds : 0};
  }
  spending.descending = budget - spending.searching;
  spending.steps = spending.descending / step;
  return spending;
}

/// One evaluation in multiply-adds, counting an activation as 8 and the move of a coordinate as `move`.
double evaluation_work(const Job& job, double move) {
  if (job.function != nullptr) return job.evaluation_work() + 2 * move * job.search.dim;
  double units = 0;
  for (const Layer& layer : job.problem->network.layers()) units += layer.units;
  return job.search_rows() * (job.search.dim + 8 * units) + move * job.search.dim;
}

/// A first-order method has a layer's units in the lanes, so narrow layers leave some idle.
double cpu_descent_work(const Job& job, const Spending& spending, int lanes) {
  if (!job.takes_gradients() || job.descent.needs_jacobian())
    return spending.descending * evaluation_work(job, 0);
  constexpr double kStepWork = 2e4;
  double row = 0;
  for (const Layer& layer : job.problem->network.layers())
    row += (layer.inputs + 17.0) * round_up(layer.units, lanes);
  return spending.descending * row * job.descent_rows() +
         spending.steps * (kStepWork + 16.0 * job.search.dim);
}

double gpu_iteration_seconds(const Job& job, const DeviceProperties& card, double runs) {
  constexpr double kFusedRate = 5e10;
  constexpr double kGemmRate = 1e11;
  constexpr double kFusedIterationSeconds = 5e-6;
  constexpr double kGemmIterationSeconds = 5e-5;
  // Schedules are in float64 on one thread, which workstation cards run at a 32nd or a 64th of the speed.
  constexpr double kScheduleWork = 2e3;
  const double slowdown = job.function != nullptr ? card.float64_slowdown : 1;
  const double work =
      slowdown * job.search.population * evaluation_work(job, 100) + kScheduleWork * card.float64_slowdown;
  if (job.engine == EngineKind::fused)
    return std::ceil(runs / card.multiprocessors) * (kFusedIterationSeconds + work / kFusedRate);
  const double group = job.uses_cublas() ? plan_gemm(job, card).group : runs;
  return std::ceil(runs / group) * (kGemmIterationSeconds + group * work / kGemmRate / card.multiprocessors);
}

}  // namespace

double cpu_seconds(const Job& job, int threads, int lanes) {
  constexpr double kLaneRate = 7e9;
  // Threads share a run only if its batches are large.
  constexpr double kWorkForAThread = 2e6;
  const auto runs = static_cast<double>(job.runs.size());
  const Spending spending = spending_of(job);
  const double work = spending.searching * evaluation_work(job, 50) + cpu_descent_work(job, spending, lanes);
  const double at_once = job.searches() ? job.batch_work() : work / std::max(1.0, spending.steps);
  const double busy = std::min<double>(threads, runs * std::max(1.0, at_once / kWorkForAThread));
  return runs * work / (kLaneRate * lanes * busy);
}

double gpu_seconds(const Job& job, const DeviceProperties& card, int devices) {
  // The host takes part in each refinement.
  constexpr double kRefinementSeconds = 3e-4;
  const int runs = ceil_div(static_cast<int>(job.runs.size()), devices);
  const Spending spending = spending_of(job);
  double seconds = spending.refinements * kRefinementSeconds;
  // Methods of varying cost rank or judge their agents one after another, in more and smaller batches.
  constexpr double kSerialAgentSeconds = 3e-7;
  if (job.searches() && !algorithm_catalog()[job.algorithm].fixed_cost)
    seconds += spending.searching * kSerialAgentSeconds * ceil_div(runs, card.multiprocessors);
  if (job.searches()) {
    const double share = spending.searching / static_cast<double>(job.search.budget);
    seconds +=
        share * static_cast<double>(job.search.iterations + 1) * gpu_iteration_seconds(job, card, runs);
  }
  if (job.takes_gradients())
    seconds += spending.steps / job.slots_per_run() *
               DescentLaunch(job, card).tick_seconds(runs * job.slots_per_run(), card);
  return seconds;
}

}  // namespace swarmfit
