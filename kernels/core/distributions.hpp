#pragma once

#include "kernels/core/lanes.hpp"

// Other distributions from uniforms in [0, 1). T is Real or Pack.
namespace swarmfit::SWARMFIT_BACKEND {

/// For a uniform that ends up in a denominator.
template <class T>
SWARMFIT_FN T positive(T uniform) {
  return max(uniform, T(0x1p-24F));
}

template <class T>
SWARMFIT_FN T box_muller_radius(T uniform) {
  return sqrt(max(T(0), -2 * log(1 - uniform)));
}

template <class T>
SWARMFIT_FN T normal(T radius_draw, T angle_draw) {
  return box_muller_radius(radius_draw) * cos(2 * kPi * angle_draw);
}

/// Mantegna's Levy step of index 1.5, from the two normals of one Box-Muller pair.
SWARMFIT_FN Pack levy(Pack radius_draw, Pack angle_draw) {
  const Pack radius = box_muller_radius(radius_draw);
  // The sine is a divisor, so its angle is folded, exactly, to where small values keep their digits.
  const Pack within_half = abs(angle_draw - 0.5F);
  const Pack divisor = max(radius * sin(2 * kPi * min(within_half, 0.5F - within_half)), Real{1e-12});
  return Real{0.6965745} * radius * cos(2 * kPi * angle_draw) * exp(log(divisor) * (Real{-2} / 3));
}

/// A roulette wheel, given the running totals of its weights. Uniform if they are all 0.
SWARMFIT_FN int spin(const double* totals, int count, std::uint32_t word) {
  if (totals[count - 1] == 0) return index_from(word, count);
  const double ball = uniform_from<Real>(word) * totals[count - 1];
  int first = 0;
  for (int left = count; left > 1; left -= left / 2)
    first += totals[first + left / 2 - 1] > ball ? 0 : left / 2;
  return first;
}

}  // namespace swarmfit::SWARMFIT_BACKEND
