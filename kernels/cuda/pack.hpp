#pragma once

#include "kernels/core/scalars.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// A thread takes four values at a time: one block of Philox, and in float32 one 16-byte access.
inline constexpr int kLanes = 4;

struct alignas(kLanes * sizeof(Real)) Pack {
  Real lane[kLanes];

  Pack() = default;
  SWARMFIT_FN Pack(Real value) : lane{value, value, value, value} {}
};

struct Mask {
  bool lane[kLanes];
};

template <class Result = Pack, class Value>
SWARMFIT_FN Result by_lane(Value value) {
  Result result;
  SWARMFIT_UNROLL
  for (int k = 0; k < kLanes; ++k) result.lane[k] = value(k);
  return result;
}

SWARMFIT_FN Pack load(const Real* from) { return *reinterpret_cast<const Pack*>(from); }
SWARMFIT_FN void store(Real* to, Pack value) { *reinterpret_cast<Pack*>(to) = value; }

SWARMFIT_FN Pack in_register(Pack value) { return value; }

SWARMFIT_FN Pack count_from(int first) {
  return by_lane([&](int k) { return static_cast<Real>(first + k); });
}

SWARMFIT_FN Pack gather(const Real* from, Pack rows, int stride) {
  return by_lane([&](int k) { return from[offset(static_cast<int>(rows.lane[k]), stride) + k]; });
}

// clang-format off
SWARMFIT_FN Pack operator+(Pack a, Pack b) { return by_lane([&](int k) { return a.lane[k] + b.lane[k]; }); }
SWARMFIT_FN Pack operator-(Pack a, Pack b) { return by_lane([&](int k) { return a.lane[k] - b.lane[k]; }); }
SWARMFIT_FN Pack operator*(Pack a, Pack b) { return by_lane([&](int k) { return a.lane[k] * b.lane[k]; }); }
SWARMFIT_FN Pack operator/(Pack a, Pack b) { return by_lane([&](int k) { return a.lane[k] / b.lane[k]; }); }
SWARMFIT_FN Pack operator-(Pack a) { return by_lane([&](int k) { return -a.lane[k]; }); }
SWARMFIT_FN Mask operator<(Pack a, Pack b) { return by_lane<Mask>([&](int k) { return a.lane[k] < b.lane[k]; }); }
SWARMFIT_FN Mask operator>(Pack a, Pack b) { return b < a; }
SWARMFIT_FN Mask operator==(Pack a, Pack b) { return by_lane<Mask>([&](int k) { return a.lane[k] == b.lane[k]; }); }
SWARMFIT_FN Mask operator|(Mask a, Mask b) { return by_lane<Mask>([&](int k) { return a.lane[k] || b.lane[k]; }); }

SWARMFIT_FN Pack select(Mask take, Pack yes, Pack no) { return by_lane([&](int k) { return take.lane[k] ? yes.lane[k] : no.lane[k]; }); }
SWARMFIT_FN Pack fma(Pack a, Pack b, Pack c) { return by_lane([&](int k) { return std::fma(a.lane[k], b.lane[k], c.lane[k]); }); }
SWARMFIT_FN Pack min(Pack a, Pack b) { return by_lane([&](int k) { return min(a.lane[k], b.lane[k]); }); }
SWARMFIT_FN Pack max(Pack a, Pack b) { return by_lane([&](int k) { return max(a.lane[k], b.lane[k]); }); }
SWARMFIT_FN Pack abs(Pack a) { return by_lane([&](int k) { return std::abs(a.lane[k]); }); }
SWARMFIT_FN Pack sqrt(Pack a) { return by_lane([&](int k) { return sqrt(a.lane[k]); }); }
SWARMFIT_FN Pack exp(Pack a) { return by_lane([&](int k) { return exp(a.lane[k]); }); }
SWARMFIT_FN Pack log(Pack a) { return by_lane([&](int k) { return log(a.lane[k]); }); }
SWARMFIT_FN Pack sin(Pack a) { return by_lane([&](int k) { return sin(a.lane[k]); }); }
SWARMFIT_FN Pack cos(Pack a) { return by_lane([&](int k) { return cos(a.lane[k]); }); }
// clang-format on

template <int Count>
SWARMFIT_FN void logistic(Pack (&packs)[Count]) {
  SWARMFIT_UNROLL
  for (Pack& z : packs) {
#ifdef __CUDACC__
    // Two special-function instructions. A divisor past 2^126 gives 0, which is right here.
    z = by_lane([&](int k) { return __fdividef(1, 1 + __expf(static_cast<float>(-z.lane[k]))); });
#else
    z = 1 / (1 + exp(-z));
#endif
  }
}

template <class Combine>
SWARMFIT_FN Real fold_lanes(Pack a, Combine combine) {
  return combine(combine(a.lane[0], a.lane[1]), combine(a.lane[2], a.lane[3]));
}

}  // namespace swarmfit::SWARMFIT_BACKEND
