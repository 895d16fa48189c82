#pragma once

#include "kernels/functions/coordinates.hpp"

// Sines of an angle in half turns. Such an angle reduces exactly at any size, in two instructions, where the
// libraries' sines of radians are limited in range or have a slow path.
namespace swarmfit::SWARMFIT_BACKEND {

inline constexpr Real kInversePi = std::numbers::inv_pi;

/// sin(pi t) / t, from t^2. A Chebyshev fit, within 1e-18 where |t| <= 1/2.
SWARMFIT_FN Value sine_series(Value t_squared) {
  constexpr Real kTerms[] = {-2.1903497074626018e-05, 0.0004662998161898394, -0.007370430505916944,
                             0.0821458865731029,      -0.5992645293189447,   2.5501640398773007,
                             -5.167712780049969,      3.141592653589793};
  Value series = 7.697826768224191e-07;
  SWARMFIT_UNROLL
  for (const Real term : kTerms) series = fma(series, t_squared, term);
  return series;
}

SWARMFIT_FN Value sin_pi(Value t) {
  const Value within_turn = fma(nearest(0.5 * t), -2.0, t);
  const Value folded = max(min(within_turn, 1 - within_turn), -1 - within_turn);
  return folded * sine_series(squared(folded));
}

SWARMFIT_FN Value sin_pi_squared(Value t) {
  const Value folded = t - nearest(t);
  return squared(folded * sine_series(squared(folded)));
}

SWARMFIT_FN Value cos_2pi(Value t) { return fma(sin_pi_squared(t), -2.0, 1.0); }

SWARMFIT_FN Value cosine(Value radians) { return cos_2pi(radians * (kInversePi / 2)); }

}  // namespace swarmfit::SWARMFIT_BACKEND
