#pragma once

#include "kernels/core/search.hpp"
#include "kernels/descent/descent.hpp"

// The budget, the stopping rules and the curve of one descent, for every gradient method and device.
namespace swarmfit {

/// Why a run ended. Journals store these numbers.
enum class Stop : std::int32_t { none, budget, goal, gradient, validation, damping, stalled, diverged };

/// What a descent reports on its way.
enum class Watch : std::int32_t {
  nothing,  ///< It returns its last weights unscored.
  end,      ///< It scores its last weights.
  epochs  ///< It scores the start and each epoch, draws a curve, may stop early, and keeps the best weights.
};

inline constexpr std::int64_t kUnlimited = INT64_MAX;

/// One descent, as it is asked for.
struct DescentOrder {
  Watch watch = Watch::epochs;
  double evaluations = INFINITY;
  std::int64_t epochs = kUnlimited;
  std::int64_t steps = kUnlimited;
  double rate = 0;
  bool warm = false;     ///< The start is a trained network, which batch normalisation must not disturb.
  bool resumes = false;  ///< The optimiser's state carries on from the slot's last descent.
};

/// Of one network. `loss` includes the penalty.
struct Reading {
  double loss = INFINITY;
  double validation = NAN;  ///< NaN without validation rows.
  double error_rate = 1;
};

struct Counts {
  std::int64_t losses = 0;
  std::int64_t gradients = 0;
  std::int64_t jacobians = 0;
  std::int64_t epochs = 0;
};

struct Ledger {
  DescentOrder order;
  Stop stop = Stop::none;
  double spent = 0;  ///< In evaluations: forward passes over the training rows.
  Counts counts;
  std::int64_t steps = 0;
  Reading kept;
  double lowest = INFINITY;
  double effective_parameters = NAN;
  std::int64_t reached = 0;
  std::int64_t fails = 0;
  int curve_size = 0;
  int curve_mark = 0;

  /// The margin forgives the rounding of a long sum of fractions.
  SWARMFIT_FN static std::int64_t whole(double evaluations) {
    return static_cast<std::int64_t>(::ceil(evaluations - 1e-4));
  }

  [[nodiscard]] SWARMFIT_FN bool allows_step(double cost) const {
    return spent + cost <= order.evaluations + 1e-5 && counts.epochs < order.epochs && steps < order.steps;
  }

  [[nodiscard]] SWARMFIT_FN double elapsed() const {
    return ::fmax(spent / order.evaluations,
                  ::fmax(static_cast<double>(counts.epochs) / static_cast<double>(order.epochs),
                         static_cast<double>(steps) / static_cast<double>(order.steps)));
  }

  /// Takes in the reading of the current weights, and may set `stop`. Returns whether to keep those weights.
  SWARMFIT_FN bool judge(const Descent& descent, const Search& search, const Reading& now,
                         CurvePoint* curve) {
    if (!(now.loss < INFINITY)) {  // NOLINT(readability-simplify-boolean-expr): NaN too
      stop = Stop::diverged;
      return false;
    }
    if (reached == 0 && meets(search.target_accuracy, now.error_rate)) reached = whole(spent);
    const bool validates = !std::isnan(now.validation) && !descent.keeps_last;
    const bool keep = order.watch != Watch::epochs || descent.keeps_last || kept.loss == INFINITY ||
                      (validates ? now.validation < kept.validation : now.loss < kept.loss);
    if (keep) kept = now;
    if (order.watch != Watch::epochs) return keep;

    lowest = ::fmin(lowest, now.loss);
    const int mark = static_cast<int>(::fmin(elapsed(), 1.0) * (search.curve_points - 1));
    if (curve_size == 0 || mark > curve_mark) {
      curve[curve_size++] = {whole(spent), lowest};
      curve_mark = mark;
    }
    fails = keep ? 0 : fails + (validates && now.validation > kept.validation ? 1 : 0);
    if (descent.max_fail > 0 && static_cast<double>(fails) >= descent.max_fail) stop = Stop::validation;
    if (now.loss <= descent.goal) stop = Stop::goal;
    return keep;
  }
};

}  // namespace swarmfit
