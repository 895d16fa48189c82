#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>

#include "kernels/core/backend.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

#ifdef SWARMFIT_FLOAT64
using Real = double;
#else
using Real = float;
#endif

inline constexpr bool kFloat64 = sizeof(Real) == sizeof(double);
inline constexpr Real kInfinity = INFINITY;
inline constexpr Real kPi = std::numbers::pi_v<Real>;

// These mirror the operations on packs, so that a formula can serve both.
template <class T>
SWARMFIT_FN T min(T a, T b) {
  return a < b ? a : b;
}

template <class T>
SWARMFIT_FN T max(T a, T b) {
  return a > b ? a : b;
}

SWARMFIT_FN void swap(Real& a, Real& b) noexcept {
  const Real first = a;
  a = b;
  b = first;
}

SWARMFIT_FN Real sqrt(Real a) { return std::sqrt(a); }
SWARMFIT_FN Real exp(Real a) { return std::exp(a); }
SWARMFIT_FN Real log(Real a) { return std::log(a); }
SWARMFIT_FN Real sin(Real a) { return std::sin(a); }
SWARMFIT_FN Real cos(Real a) { return std::cos(a); }
SWARMFIT_FN Real atan(Real a) { return std::atan(a); }

struct Add {
  template <class T>
  SWARMFIT_FN T operator()(T a, T b) const {
    return a + b;
  }
};

struct Least {
  SWARMFIT_FN Real operator()(Real a, Real b) const { return min(a, b); }
};

struct Most {
  SWARMFIT_FN Real operator()(Real a, Real b) const { return max(a, b); }
};

/// An array offset that cannot overflow an int.
SWARMFIT_FN std::ptrdiff_t offset(int index, std::ptrdiff_t stride) { return index * stride; }

SWARMFIT_FN int round_to_int(double a) { return static_cast<int>(::round(a)); }

/// The smallest of some values and the lowest index that holds it.
struct Lowest {
  Real value;
  int index;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
