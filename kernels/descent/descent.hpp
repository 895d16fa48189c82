#pragma once

#include <cstdint>

namespace swarmfit {

/// How the weights move. The last three solve on the CPU.
enum class Rule { learngdm, sgd, adam, rmsprop, rprop, sarprop, lm, br, lbfgs };

/// A gradient method with its parameters. Plain data, as it is passed to kernels; one that a method lacks is
/// 0.
struct Descent {
  Rule rule = Rule::sgd;
  bool nguyen_widrow = false;
  bool shuffles = true;
  bool keeps_last = false;  ///< Returns its last weights, and so ignores the validation rows.

  double learning_rate = 0;  ///< 0 has it tuned.
  double cooldown = 0;
  double momentum = 0;
  double decay = 0;
  double epsilon = 0;
  double synthesiser_rate = 0;  ///< Above 0, hidden layers learn from synthetic gradients.
  double first_step = 0;
  double batch = 0;  ///< Rows in a step; 0 for all.
  double dropout = 0;
  double batch_norm = 0;
  double composite = 0;
  double mu = 0;
  double mu_dec = 0;
  double mu_inc = 0;
  double mu_max = 0;
  double history = 0;
  double goal = 0;
  double min_grad = 0;
  double max_fail = 0;

  /// Where tuning starts, and the rate of a run too short to tune. 0 for a method that needs no tuning.
  double highest_rate = 0;
  double fallback_rate = 0;

  [[nodiscard]] bool solves_on_cpu() const { return rule >= Rule::lm; }
  [[nodiscard]] bool needs_jacobian() const { return rule == Rule::lm || rule == Rule::br; }
  [[nodiscard]] bool tunes_rate() const { return learning_rate == 0 && highest_rate > 0; }
};

enum class WriteBack { weights, fitness, none };

/// How a population method and a gradient method take turns.
struct Hybrid {
  std::int64_t evaluations = 0;  ///< Of the two together.
  std::int64_t period = 0;       ///< Iterations between refinements.
  std::int64_t steps = 0;        ///< In a refinement; 0 for the sequential mode.
  WriteBack write_back = WriteBack::weights;
  bool finishes = false;  ///< Whether the gradient method gets what the search leaves of the budget.
};

}  // namespace swarmfit
