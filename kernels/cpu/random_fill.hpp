#pragma once

#include "kernels/core/philox.hpp"
#include "kernels/cpu/pack.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

using WideTag = hn::Repartition<std::uint64_t, WordTag>;
using WideWords = hn::Vec<WideTag>;

inline constexpr int kWordLanes = static_cast<int>(hn::MaxLanes(WordTag{}));

/// A round waits for the one before, so several vectors of counters go through side by side.
inline constexpr int kChains = kWordLanes == 16 ? 6 : 3;

struct VectorWide {
  SWARMFIT_FN static WideWords from(std::uint32_t word) {
    return hn::BitCast(WideTag{}, hn::Set(WordTag{}, word));
  }
  SWARMFIT_FN static WideWords times(WideWords a, std::uint32_t b) {
    return hn::MulEven(hn::BitCast(WordTag{}, a), hn::Set(WordTag{}, b));
  }
  SWARMFIT_FN static WideWords high(WideWords a) {
    return hn::BitCast(WideTag{}, hn::Shuffle2301(hn::BitCast(WordTag{}, a)));
  }
};

/// Makes the words of Chains vectors of counters, and moves `next` and `words` past them.
template <int Chains>
SWARMFIT_FN void fill_chains(const RandomStream& stream, WideWords& next, std::uint32_t*& words) {
  const WideTag wide;
  const WordTag narrow;
  WideWords chains[Chains][4];
  SWARMFIT_UNROLL
  for (auto& chain : chains) {
    chain[0] = next;
    next = hn::Add(next, hn::Set(wide, kWordLanes / 2));
  }
  philox_rounds<VectorWide>(stream, chains);
  SWARMFIT_UNROLL
  for (int k = 0; k < Chains; ++k, words += offset(2, kWordLanes)) {
    const auto pair = [&](int word) {
      const auto odd = hn::BitCast(narrow, hn::ShiftLeft<32>(chains[k][word + 1]));
      return hn::BitCast(wide, hn::OddEven(odd, hn::BitCast(narrow, chains[k][word])));
    };
    hn::StoreU(hn::BitCast(narrow, hn::InterleaveLower(wide, pair(0), pair(2))), narrow, words);
    hn::StoreU(hn::BitCast(narrow, hn::InterleaveUpper(wide, pair(0), pair(2))), narrow, words + kWordLanes);
  }
}

/// The words of the counters from `first` on, in order: the same as `random_words` gives. `count` is
/// rounded up, at most to a multiple of 192.
SWARMFIT_CALLED void fill_random(const RandomStream& stream, std::uint32_t first, int count,
                                 std::uint32_t* words) {
  constexpr int kCounters = kWordLanes / 2;
  // Interleaving works within 128-bit blocks, so counters are dealt to lanes as 0, n/2, 1, n/2 + 1, ...
  constexpr auto kDealt = [] {
    struct {
      std::uint64_t lane[kCounters];
    } dealt{};
    for (int k = 0; k < kCounters; ++k) dealt.lane[k] = k / 2 + k % 2 * (kCounters / 2);
    return dealt;
  }();
  constexpr int kTailChains = 2 * kChains / 3;
  const RandomStream own = stream;  // The words cannot alias a copy.
  WideWords next = hn::Add(hn::LoadU(WideTag{}, kDealt.lane), hn::Set(WideTag{}, first));
  const std::uint32_t* end = words + count;
  while (end - words > offset(4 * kTailChains, kCounters)) fill_chains<kChains>(own, next, words);
  if (words < end) fill_chains<kTailChains>(own, next, words);
}

/// The same as `uniform_from` on each word.
SWARMFIT_FN Pack uniforms_from(const std::uint32_t* words) {
#ifdef SWARMFIT_FLOAT64
  // Only signed words convert in one step, so they are moved down by half their range.
  const hn::Rebind<std::int32_t, RealTag> tag;
  const auto lowered =
      hn::Xor(hn::LoadU(tag, reinterpret_cast<const std::int32_t*>(words)), hn::Set(tag, INT32_MIN));
  return fma(hn::PromoteTo(RealTag{}, lowered), 0x1p-32, 0.5);
#else
  const auto top = hn::BitCast(IntTag{}, hn::ShiftRight<8>(hn::LoadU(WordTag{}, words)));
  return Pack(hn::ConvertTo(RealTag{}, top)) * 0x1p-24F;
#endif
}

}  // namespace swarmfit::SWARMFIT_BACKEND
