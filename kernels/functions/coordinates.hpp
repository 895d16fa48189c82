#pragma once

#include "kernels/core/team.hpp"

// What a formula is written against. On a CPU, one thread takes a pack of points, one in each lane. On a GPU,
// a warp takes one point, and shares its coordinates out.
namespace swarmfit::SWARMFIT_BACKEND {

#ifdef SWARMFIT_GPU_LANES
using Value = Real;

SWARMFIT_FN Value select(bool take, Value yes, Value no) { return take ? yes : no; }
SWARMFIT_FN Value fma(Value a, Value b, Value c) { return ::fma(a, b, c); }
SWARMFIT_FN Value abs(Value a) { return ::fabs(a); }
SWARMFIT_FN Value floor(Value a) { return ::floor(a); }
SWARMFIT_FN Value nearest(Value a) { return ::rint(a); }
#else
using Value = Pack;

SWARMFIT_FN Value floor(Value a) { return hn::Floor(a.raw); }
SWARMFIT_FN Value nearest(Value a) { return hn::Round(a.raw); }
#endif

/// Numbered from 0.
struct Coordinates {
  const Value* values;
  const Real* origin;
  int n;

  SWARMFIT_FN Value operator[](int i) const { return values[i] - origin[i]; }
  [[nodiscard]] SWARMFIT_FN Value last() const { return (*this)[n - 1]; }
  /// The one after the last is the first.
  [[nodiscard]] SWARMFIT_FN Value after(int i) const { return (*this)[i + 1 < n ? i + 1 : 0]; }
};

template <class Each>
SWARMFIT_FN Value total(int count, Each each) {
  return Team{}.fold(count, Value(0.0), each, Add{});
}

template <class Each>
SWARMFIT_FN Value product(int count, Each each) {
  return Team{}.fold(count, Value(1.0), each, [](Value a, Value b) { return a * b; });
}

SWARMFIT_FN Value squared(Value a) { return a * a; }

SWARMFIT_FN Value squared_length(const Coordinates& z) {
  return total(z.n, [&](int i) { return squared(z[i]); });
}

}  // namespace swarmfit::SWARMFIT_BACKEND
