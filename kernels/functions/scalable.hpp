#pragma once

#include "kernels/functions/waves.hpp"

// The classical formulas that take any number of coordinates.
namespace swarmfit::SWARMFIT_BACKEND {

SWARMFIT_FN Value schwefel_2_22(const Coordinates& z) {
  const auto size = [&](int i) { return abs(z[i]); };
  if (z.n <= 100) return total(z.n, size) + product(z.n, size);
  // A long product can overflow on the way to a small result.
  constexpr Real kLargestPower = 709.78;
  const Value power = total(z.n, [&](int i) { return select(size(i) > 0.0, log(size(i)), -1e300); });
  return total(z.n, size) + select(power > kLargestPower, kInfinity, exp(min(power, Value(kLargestPower))));
}

SWARMFIT_FN Value schwefel_1_2(const Coordinates& z) {
  Value running = 0.0;
  Value result = 0.0;
  for (int i = 0; i < z.n; ++i) {
    running = running + z[i];
    result = fma(running, running, result);
  }
  return result;
}

SWARMFIT_FN Value schwefel_2_21(const Coordinates& z) {
  return Team{}.fold(
      z.n, Value(0.0), [&](int i) { return abs(z[i]); }, [](Value a, Value b) { return max(a, b); });
}

SWARMFIT_FN Value valley(Value here, Value next) {
  return fma(100.0, squared(squared(here) - next), squared(here - 1));
}

SWARMFIT_FN Value rosenbrock(const Coordinates& z) {
  return total(z.n - 1, [&](int i) { return valley(z[i], z[i + 1]); });
}

SWARMFIT_FN Value quartic(const Coordinates& z) {
  return total(z.n, [&](int i) { return (i + 1.0) * squared(squared(z[i])); });
}

SWARMFIT_FN Value schwefel_wave(Value x) { return x * sin_pi(sqrt(abs(x)) * kInversePi); }

SWARMFIT_FN Value schwefel(const Coordinates& z, Real height) {
  return total(z.n, [&](int i) { return height - schwefel_wave(z[i]); });
}

SWARMFIT_FN Value rastrigin(const Coordinates& z) {
  // As in the published form, a coordinate within 1e-8 of the origin rounds to exactly 0.
  return total(z.n, [&](int i) { return fma(z[i], z[i], fma(sin_pi_squared(z[i]), 20.0, -10.0)) + 10; });
}

SWARMFIT_FN Value ripples(const Coordinates& z) {
  return total(z.n, [&](int i) { return cos_2pi(z[i]); });
}

SWARMFIT_FN Value ackley(const Coordinates& z) {
  constexpr Real kE = std::numbers::e;
  const Real n = z.n;
  return -20 * exp(-0.2 * sqrt(squared_length(z) / n)) - exp(ripples(z) / n) + 20 + kE;
}

SWARMFIT_FN Value griewank(const Coordinates& z) {
  return squared_length(z) / 4000 -
         product(z.n, [&](int i) { return cos_2pi(z[i] * (kInversePi / 2 / sqrt(i + 1.0))); }) + 1;
}

/// Without its fence.
SWARMFIT_FN Value penalized(const Coordinates& z) {
  const auto lead = [&](int i) { return 0.25 * (z[i] + 1); };  // y - 1
  const Value chain =
      total(z.n - 1, [&](int i) { return squared(lead(i)) * fma(sin_pi_squared(lead(i + 1)), 10.0, 1.0); });
  return kPi / z.n * (10 * sin_pi_squared(lead(0)) + chain + squared(lead(z.n - 1)));
}

SWARMFIT_FN Value levy13(const Coordinates& z) {
  const Value chain =
      total(z.n - 1, [&](int i) { return squared(z[i] - 1) * (1 + sin_pi_squared(3 * z[i + 1])); });
  return sin_pi_squared(3 * z[0]) + chain + squared(z.last() - 1) * (1 + sin_pi_squared(2 * z.last()));
}

SWARMFIT_FN Value fence(const Coordinates& z, Real distance) {
  return 100 * total(z.n, [&](int i) { return squared(squared(max(abs(z[i]) - distance, Value(0.0)))); });
}

SWARMFIT_FN Value styblinski_tang(const Coordinates& z) {
  return 0.5 * total(z.n, [&](int i) { return fma(fma(z[i], z[i], -16.0), z[i], 5.0) * z[i]; });
}

}  // namespace swarmfit::SWARMFIT_BACKEND
