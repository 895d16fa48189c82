#include "kernels/recipe.hpp"

#include <numeric>

#include "kernels/algorithms/catalog.hpp"
#include "kernels/descent/costs.hpp"

namespace swarmfit {
namespace {

Search search_of(const Job& job, const Recipe& recipe, double widest, std::int64_t evaluations) {
  return plan_search(algorithm_catalog()[job.algorithm], {.dim = job.search.dim,
                                                          .widest = widest,
                                                          .agents = recipe.agents,
                                                          .evaluations = evaluations,
                                                          .curve_points = job.search.curve_points,
                                                          .seed = job.search.seed,
                                                          .parameters = recipe.parameters});
}

void plan_descent(Job& job, const Recipe& recipe) {
  if (recipe.evaluations > 0) {
    job.order.evaluations = static_cast<double>(job.search.budget = recipe.evaluations);
  } else {
    job.order.epochs = recipe.iterations;
    const double epoch = descent_costs(job.descent, job.problem->network, job.descent_rows()).whole_epoch();
    job.search.budget = Ledger::whole(static_cast<double>(recipe.iterations) * epoch);
  }
  job.search.population = 1;
  job.search.curve_points =
      static_cast<int>(std::min<std::int64_t>(job.search.curve_points, job.search.budget + 1));
}

std::int64_t usual_steps(const Job& job) {
  if (job.descent.needs_jacobian()) return 3;
  return job.descent.batch > 0 ? std::llround(std::ceil(job.descent_rows() / job.descent.batch)) : 20;
}

void plan_turns(Job& job, const HybridRecipe& asked, std::int64_t evaluations) {
  const bool finishes = asked.final_share > 0;
  job.hybrid = {finishes ? evaluations : job.search.budget, asked.period,
                asked.sequential ? 0 : asked.steps.value_or(usual_steps(job)), asked.write_back, finishes};
  job.search.picks = asked.picks;
  job.search.adopts_points = asked.write_back == WriteBack::weights;
  const auto bound = static_cast<float>(asked.start_bound);
  const bool within_box = job.problem->lower < bound && job.problem->upper > -bound;
  if (within_box && (finishes || job.hybrid.steps > 0)) job.search.start_bound = bound;
  // The last weights could undo the search's work.
  job.descent.keeps_last = false;
}

/// The other agents start within half a typical weight of the trained network.
void plan_warm_start(Job& job) {
  const std::vector<float>& start = job.problem->start;
  const double squares = std::inner_product(start.begin(), start.end(), start.begin(), 0.0);
  job.search.start_bound = static_cast<float>(std::sqrt(squares / job.search.dim) / 2);
  job.search.warm = job.order.warm = true;
}

/// What is left for the samples, of a budget that is in passes over all rows. The checks of a warm start and
/// of the result take one each.
std::int64_t sampled_budget(const Job& job, const Recipe& recipe) {
  if (recipe.evaluations == 0) return recipe.budget(job.search.dim);
  const double passes = static_cast<double>(recipe.evaluations) - (job.problem->start.empty() ? 1 : 2);
  return static_cast<std::int64_t>(std::min(1e15, passes * job.problem->most_rows / job.sample));
}

}  // namespace

Job plan_job(const NetworkProblem& problem, const Recipe& recipe, std::uint32_t seed, int curve_points) {
  Job job{&problem,
          recipe.algorithm.value_or(0),
          {.dim = problem.network.dim(), .curve_points = curve_points, .seed = seed}};
  job.kind = recipe.is_hybrid() ? JobKind::hybrid : recipe.algorithm ? JobKind::search : JobKind::descent;
  if (job.kind == JobKind::search && recipe.sample > 0 && 2 * recipe.sample <= problem.most_rows) {
    job.kind = JobKind::sampled_search;
    job.sample = recipe.sample;
  }
  const std::int64_t evaluations =
      job.sample > 0 ? sampled_budget(job, recipe) : recipe.budget(job.search.dim);
  if (job.searches()) {
    const double final_share = job.takes_gradients() ? recipe.hybrid.final_share : 0;
    const std::int64_t own = evaluations - std::llround(final_share * static_cast<double>(evaluations));
    job.search = search_of(job, recipe, 1.0 * problem.upper - problem.lower, std::max<std::int64_t>(1, own));
  }
  job.search.weights = problem.network.layers().front().biases_at;
  job.search.l2 = problem.l2;
  job.search.target_accuracy = problem.target_accuracy;
  if (recipe.gradient != nullptr)
    job.descent = recipe.gradient->settings(recipe.gradient_parameters, problem.most_rows);
  if (job.kind == JobKind::descent) plan_descent(job, recipe);
  if (job.kind == JobKind::hybrid) plan_turns(job, recipe.hybrid, evaluations);
  if (job.sample > 0) job.search.picks = 1;
  if (!problem.start.empty()) plan_warm_start(job);
  return job;
}

Job plan_job(const FunctionProblem& function, const Recipe& recipe, std::uint32_t seed, int curve_points) {
  Job job{.algorithm = recipe.algorithm.value_or(0),
          .search = {.dim = function.dim(), .curve_points = curve_points, .seed = seed},
          .function = &function};
  double widest = 0;
  for (int j = 0; j < function.dim(); ++j) widest = std::max(widest, function.upper[j] - function.lower[j]);
  job.search = search_of(job, recipe, widest, recipe.budget(function.dim()));
  job.search.real_bytes = sizeof(double);
  job.search.noisy = function.noisy;
  return job;
}

}  // namespace swarmfit
