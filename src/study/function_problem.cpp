#include "src/study/function_problem.hpp"

#include <fmt/core.h>

#include "swarmfit/error.hpp"

namespace swarmfit {

Job BenchmarkProblem::job(const Method& method, std::uint32_t seed, int curve_points) const {
  if (method.gradient != nullptr) {
    throw InputError(fmt::format(
        "{}: {} trains networks, and {} is a function; use a population method alone, such as lshade",
        label.origin, method.name, label.name));
  }
  Job job = plan_job(settings_.function, method, seed, curve_points);
  if (!settings_.facts.official) return job;
  constexpr int kPercent = 100;
  const std::int64_t budget = method.budget(job.search.dim);
  if (budget % kPercent != 0) {
    throw InputError(
        fmt::format("{}: the protocol's checkpoints are whole percents of the budget, and {} has {}; set "
                    "'evaluations' to a multiple of 100",
                    method.origin, method.name, budget));
  }
  job.search.goal = settings_.facts.goal();
  job.search.mark_step = budget / kPercent;
  job.search.curve_points = static_cast<int>(job.search.budget / job.search.mark_step) + 1;
  return job;
}

Json BenchmarkProblem::describe() const {
  const FunctionFacts& facts = settings_.facts;
  return {{"function", facts.id},
          {"title", facts.title},
          {"dim", facts.dim},
          {"minimum", facts.minimum},
          {"shift", facts.shifted ? Json(settings_.shift) : Json(false)},
          {"bounds", facts.box.empty() ? Json("auto") : Json(facts.box)},
          {"protocol", facts.official ? "cec2017" : "none"}};
}

}  // namespace swarmfit
