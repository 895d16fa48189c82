#pragma once

#include <optional>

#include "kernels/descent/methods.hpp"
#include "kernels/engine.hpp"

namespace swarmfit {

/// What a user asks of a hybrid.
struct HybridRecipe {
  bool sequential = false;
  std::int64_t period = 10;
  int picks = 1;
  std::optional<std::int64_t> steps = {};  ///< By default, as suits the gradient method.
  WriteBack write_back = WriteBack::weights;
  double final_share = 0.2;
  double start_bound = 1;
};

/// A method with its settings, apart from any problem: a population method, a gradient method, or both.
struct Recipe {
  std::optional<int> algorithm = {};  ///< Its place in the catalog.
  std::vector<double> parameters = {};
  int agents = 0;
  const GradientMethod* gradient = nullptr;
  std::vector<double> gradient_parameters = {};
  HybridRecipe hybrid = {};
  std::int64_t iterations = 0;           ///< Epochs, for a gradient method alone.
  std::int64_t evaluations = 0;          ///< Replaces `iterations` unless it is 0.
  std::int64_t evaluations_per_dim = 0;  ///< On a function, replaces both unless it is 0.
  int sample = 0;                        ///< The rows of a table that a search scores on; 0 for all.

  [[nodiscard]] bool is_hybrid() const { return algorithm && gradient != nullptr; }

  /// Of a population method or a hybrid.
  [[nodiscard]] std::int64_t budget(int dim) const {
    if (evaluations_per_dim > 0) return evaluations_per_dim * dim;
    return evaluations > 0 ? evaluations : agents * (iterations + 1);
  }
};

/// Works out the budgets. The job has no runs yet, and keeps a pointer to the problem.
Job plan_job(const NetworkProblem& problem, const Recipe& recipe, std::uint32_t seed, int curve_points);

/// The same for a population method on a function.
Job plan_job(const FunctionProblem& function, const Recipe& recipe, std::uint32_t seed, int curve_points);

}  // namespace swarmfit
