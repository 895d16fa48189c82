#pragma once

#include <hwy/highway.h>
// Needs highway.h first.
#include <hwy/contrib/math/math-inl.h>

#include <cstdint>

#include "kernels/core/scalars.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

namespace hn = hwy::HWY_NAMESPACE;

/// Sums run over this many lanes on every instruction set, so that all of them round alike.
inline constexpr int kSumLanes = 16;

using RealTag = hn::CappedTag<Real, kSumLanes>;
using IntTag = hn::RebindToSigned<RealTag>;
using WordTag = hn::CappedTag<std::uint32_t, kSumLanes>;

inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(RealTag{}));

/// One vector register of Reals. A scalar converts by broadcast.
struct Pack {
  hn::Vec<RealTag> raw;

  Pack() = default;
  SWARMFIT_FN Pack(hn::Vec<RealTag> vector) : raw(vector) {}
  SWARMFIT_FN Pack(Real value) : raw(hn::Set(RealTag{}, value)) {}
};

struct Mask {
  hn::Mask<RealTag> raw;
};

SWARMFIT_FN Pack load(const Real* from) { return hn::LoadU(RealTag{}, from); }
SWARMFIT_FN void store(Real* to, Pack value) { hn::StoreU(value.raw, RealTag{}, to); }

/// For a value with several uses, which GCC would otherwise load again for each.
template <class Vector>
SWARMFIT_FN Vector held(Vector value) {
#ifdef __AVX2__
  asm("" : "+v"(value.raw));
#endif
  return value;
}

SWARMFIT_FN Pack in_register(Pack value) { return held(value.raw); }

/// first, first + 1, ...
SWARMFIT_FN Pack count_from(int first) {
  return hn::Add(hn::Iota(RealTag{}, 0), hn::Set(RealTag{}, static_cast<Real>(first)));
}

/// Lane k reads from[rows[k] * stride + k]; `rows` is rounded down.
SWARMFIT_FN Pack gather(const Real* from, Pack rows, int stride) {
  const hn::Rebind<std::int32_t, RealTag> tag;
  const auto places = [&](auto whole_rows) {
    return hn::Add(hn::Mul(whole_rows, hn::Set(tag, stride)), hn::Iota(tag, 0));
  };
#ifdef SWARMFIT_FLOAT64
  return hn::GatherIndex(RealTag{}, from, hn::PromoteTo(IntTag{}, places(hn::DemoteTo(tag, rows.raw))));
#else
  return hn::GatherIndex(RealTag{}, from, places(hn::ConvertTo(tag, rows.raw)));
#endif
}

SWARMFIT_FN Pack operator+(Pack a, Pack b) { return hn::Add(a.raw, b.raw); }
SWARMFIT_FN Pack operator-(Pack a, Pack b) { return hn::Sub(a.raw, b.raw); }
SWARMFIT_FN Pack operator*(Pack a, Pack b) { return hn::Mul(a.raw, b.raw); }
SWARMFIT_FN Pack operator/(Pack a, Pack b) { return hn::Div(a.raw, b.raw); }
SWARMFIT_FN Pack operator-(Pack a) { return hn::Neg(a.raw); }
SWARMFIT_FN Mask operator<(Pack a, Pack b) { return {hn::Lt(a.raw, b.raw)}; }
SWARMFIT_FN Mask operator>(Pack a, Pack b) { return {hn::Gt(a.raw, b.raw)}; }
SWARMFIT_FN Mask operator==(Pack a, Pack b) { return {hn::Eq(a.raw, b.raw)}; }
SWARMFIT_FN Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }

SWARMFIT_FN Pack select(Mask take, Pack yes, Pack no) { return hn::IfThenElse(take.raw, yes.raw, no.raw); }
SWARMFIT_FN Pack fma(Pack a, Pack b, Pack c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
SWARMFIT_FN Pack min(Pack a, Pack b) { return hn::Min(a.raw, b.raw); }
SWARMFIT_FN Pack max(Pack a, Pack b) { return hn::Max(a.raw, b.raw); }
SWARMFIT_FN Pack abs(Pack a) { return hn::Abs(a.raw); }
SWARMFIT_FN Pack sqrt(Pack a) { return hn::Sqrt(a.raw); }
SWARMFIT_FN Pack exp(Pack a) { return hn::Exp(RealTag{}, a.raw); }
SWARMFIT_FN Pack log(Pack a) { return hn::Log(RealTag{}, a.raw); }
SWARMFIT_FN Pack sin(Pack a) { return hn::Sin(RealTag{}, a.raw); }
SWARMFIT_FN Pack cos(Pack a) { return hn::Cos(RealTag{}, a.raw); }

/// Replaces each z by 1 / (1 + exp(-z)), within 3e-7. With exp(-z) = 2^n 2^f and 2^f ~ p(f) / p(-f) for a
/// quadratic p, one division serves both the exponential and the quotient. The multipliers are busy with the
/// layers, so the work leans on the adders, and each step is taken for all packs before the next.
template <int Count>
SWARMFIT_FN void logistic(Pack (&z)[Count]) {
  constexpr Real kLimit = 83;
  constexpr Real kMinusLog2E = -std::numbers::log2e_v<Real>;
  // Adding this rounds to an integer n, and leaves the biased exponent of 2^n in the low bits.
  constexpr Real kRounder = 0x1.8p23F + 127;
  // p(f) = (f + kShift)^2 + kLift, a minimax fit on |f| <= 1/2.
  constexpr Real kShift = 4.338919419F;
  constexpr Real kLift = 6.212884955F;

  Pack power[Count];
  Pack above[Count];
  Pack below[Count];
  const auto each = [](auto step) {
    SWARMFIT_UNROLL
    for (int k = 0; k < Count; ++k) step(k);
  };
  each([&](int k) { z[k] = max(Pack(-kLimit), min(Pack(kLimit), z[k])); });
  each([&](int k) { power[k] = fma(z[k], kMinusLog2E, kRounder); });
  each([&](int k) { z[k] = fma(z[k], kMinusLog2E, kRounder - power[k]); });
  each([&](int k) { above[k] = z[k] + kShift; });
  each([&](int k) { below[k] = z[k] - kShift; });
  each([&](int k) { above[k] = fma(above[k], above[k], kLift); });
  each([&](int k) { below[k] = fma(below[k], below[k], kLift); });
  each([&](int k) {
    power[k] = hn::BitCast(RealTag{}, hn::ShiftLeft<23>(hn::BitCast(WordTag{}, power[k].raw)));
  });
  each([&](int k) { z[k] = below[k] / fma(above[k], power[k], below[k]); });
}

/// Folds kSumLanes lanes by one fixed tree.
template <class Combine>
SWARMFIT_FN Real fold_lanes(const Pack (&packs)[kSumLanes / kLanes], Combine combine) {
  Real lanes[kSumLanes];
  for (int k = 0; k < kSumLanes / kLanes; ++k) store(lanes + offset(k, kLanes), packs[k]);
  SWARMFIT_UNROLL
  for (int half = kSumLanes / 2; half > 0; half /= 2) {
    for (int k = 0; k < half; ++k) lanes[k] = combine(lanes[k], lanes[k + half]);
  }
  return lanes[0];
}

}  // namespace swarmfit::SWARMFIT_BACKEND
