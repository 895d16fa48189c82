#pragma once

#include "kernels/functions/scalable.hpp"

// The formulas that CEC2017 adds, as its code computes them and not as its report prints them.
namespace swarmfit::SWARMFIT_BACKEND {

/// The cigar and the discus.
SWARMFIT_FN Value lopsided(const Coordinates& z, Real first, Real others) {
  return first * squared(z[0]) + others * squared_length({z.values + 1, z.origin + 1, z.n - 1});
}

SWARMFIT_FN Value elliptic(const Coordinates& z) {
  const Real growth = 6 * std::numbers::ln10 / (z.n - 1);
  return total(z.n, [&](int i) { return exp(Value(growth * i)) * squared(z[i]); });
}

SWARMFIT_FN Value zakharov(const Coordinates& z) {
  const Value tilt = squared(total(z.n, [&](int i) { return 0.5 * (i + 1) * z[i]; }));
  return squared_length(z) + tilt + squared(tilt);
}

SWARMFIT_FN Value schaffer7(const Coordinates& z) {
  const Value waves = total(z.n - 1, [&](int i) {
    const Value square = squared(z[i]) + squared(z[i + 1]);
    const Value fifth_root = exp(0.1 * log(max(square, Value(1e-300))));
    return sqrt(sqrt(square)) * (1 + sin_pi_squared(50 * kInversePi * fifth_root));
  });
  return squared(waves / (z.n - 1.0));
}

SWARMFIT_FN Value levy(const Coordinates& z) {
  const auto lead = [&](int i) { return 0.25 * (z[i] - 1); };  // w - 1
  const Value chain = total(z.n - 1, [&](int i) {
    return squared(lead(i)) * fma(sin_pi_squared(lead(i) + kInversePi), 10.0, 1.0);
  });
  return sin_pi_squared(lead(0)) + chain + squared(lead(z.n - 1)) * (1 + sin_pi_squared(2 * lead(z.n - 1)));
}

/// Past 500 the waves are mirrored inward, and a penalty grows.
SWARMFIT_FN Value folded_schwefel(const Coordinates& z) {
  const Real steepness = 1e-4 / z.n;
  return 418.9828872724338 * z.n - total(z.n, [&](int i) {
           const Value size = abs(z[i]);
           const Value mirrored = 500 - fma(floor(size / 500), -500.0, size);
           const Value wave =
               schwefel_wave(select(size > 500.0, select(z[i] < 0.0, -mirrored, mirrored), z[i]));
           return wave - steepness * squared(max(size - 500, Value(0.0)));
         });
}

/// With cos(2 pi 3^j (z + 1/2)) + 1 = 2 sin^2(pi 3^j z), the constant part drops out.
SWARMFIT_FN Value weierstrass(const Coordinates& z) {
  return total(z.n, [&](int i) {
    Value waves = 0.0;
    Real height = 2;
    Real frequency = 1;
    SWARMFIT_ROLLED
    for (int j = 0; j <= 20; ++j) {
      waves = fma(height, sin_pi_squared(frequency * z[i]), waves);
      height /= 2;
      frequency *= 3;
    }
    return waves;
  });
}

SWARMFIT_FN Value katsuura(const Coordinates& z) {
  const Value roughness = product(z.n, [&](int i) {
    Value teeth = 0.0;
    Value fraction = z[i];
    Real height = 1;
    SWARMFIT_ROLLED
    for (int j = 0; j < 32; ++j) {
      fraction = fraction + fraction;
      height /= 2;
      teeth = fma(abs(fraction - nearest(fraction)), height, teeth);
    }
    return fma(teeth, i + 1.0, 1.0);
  });
  const Real n = z.n;
  return 10 / (n * n) * (exp(10 * exp(-1.2 * log(Value(n))) * log(roughness)) - 1);
}

/// HappyCat, or else HGBat.
SWARMFIT_FN Value cat_or_bat(const Coordinates& z, bool cat) {
  const Real n = z.n;
  const Value squares = squared_length(z);
  const Value sum = total(z.n, [&](int i) { return z[i]; });
  return sqrt(cat ? sqrt(abs(squares - n)) : abs((squares - sum) * (squares + sum))) +
         (0.5 * squares + sum) / n + 0.5;
}

SWARMFIT_FN Value griewank_rosenbrock(const Coordinates& z) {
  return total(z.n, [&](int i) {
    const Value depth = valley(z[i], z.after(i));
    return squared(depth) * (1.0 / 4000) - cosine(depth) + 1;
  });
}

SWARMFIT_FN Value schaffer6(const Coordinates& z) {
  return total(z.n, [&](int i) {
    const Value square = squared(z[i]) + squared(z.after(i));
    return 0.5 + (sin_pi_squared(sqrt(square) * kInversePi) - 0.5) / squared(fma(square, 0.001, 1.0));
  });
}

SWARMFIT_FN Value lunacek_bowls(const Coordinates& z) {
  const Real flatness = 1 - 1 / (2 * sqrt(z.n + 20.0) - 8.2);
  const Real apart = 2.5 + sqrt((2.5 * 2.5 - 1) / flatness);
  return min(squared_length(z),
             fma(flatness, total(z.n, [&](int i) { return squared(z[i] + apart); }), 1.0 * z.n));
}

}  // namespace swarmfit::SWARMFIT_BACKEND
