#pragma once

#include "kernels/functions/coordinates.hpp"

// Sines of an angle in half turns. Such an angle reduces exactly at any size, in two instructions, where the
// libraries' sines of radians are limited in range or have a slow path.
namespace swarmfit::SWARMFIT_BACKEND {

inline constexpr Real kInversePi = std::numbers::inv_pi;

/// The coefficient of t^(2 Power + 1) in Taylor's series for sin(pi t).
template <int Power>
inline constexpr Real kSineTerm = -kSineTerm<Power - 1> * kPi * kPi / (2 * Power * (2 * Power + 1));

template <>
inline constexpr Real kSineTerm<0> = kPi;

/// Eleven terms leave less than 2e-18 where |t| <= 1/2.
template <int Power = 0>
SWARMFIT_FN Value sine_series(Value t_squared) {
  constexpr Real kTerm = kSineTerm<Power>;
  if constexpr (Power == 10) {
    return kTerm;
  } else {
    return fma(sine_series<Power + 1>(t_squared), t_squared, kTerm);
  }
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
