#pragma once

#include <cstdint>

#include "kernels/core/backend.hpp"

#ifdef __CUDACC__
#include <curand_kernel.h>
#endif

namespace swarmfit {

/// Runs and folds count from 1.
struct RunId {
  std::uint32_t run = 1;
  std::uint32_t fold = 1;

  bool operator==(const RunId&) const = default;
};

enum class Purpose : std::uint32_t { search, split, noise, start, order, dropout, jitter };

/// How often a draw is made: for each coordinate, for each agent, or once in a run.
enum class Scope : std::uint32_t { cell, agent, run };

/// Philox's key and all of its counter but the first word. docs/architecture.md fixes the layout.
struct RandomStream {
  std::uint32_t key[2];
  std::uint32_t counter[3];
};

SWARMFIT_FN RandomStream random_stream(std::uint32_t seed, RunId id, Purpose purpose, std::uint32_t batch,
                                       Scope scope, int draw) {
  const std::uint32_t use = static_cast<std::uint32_t>(purpose) << 24U |
                            static_cast<std::uint32_t>(scope) << 16U | static_cast<std::uint32_t>(draw);
  return {{seed, id.run}, {batch, use, id.fold}};
}

/// Philox4x32-10 (Salmon et al. 2011) on some counters, or vectors of them, whose first words are set.
/// A word is the low half of a 64-bit value, whose high half is ignored; `Wide` supplies that arithmetic.
template <class Wide, class Word, int Count>
SWARMFIT_FN void philox_rounds(const RandomStream& stream, Word (&counters)[Count][4]) {
  SWARMFIT_UNROLL
  for (auto& words : counters) {
    for (int k = 1; k < 4; ++k) words[k] = Wide::from(stream.counter[k - 1]);
  }
  SWARMFIT_UNROLL
  for (std::uint32_t round = 0; round < 10; ++round) {
    SWARMFIT_UNROLL
    for (auto& words : counters) {
      const Word first = Wide::times(words[0], 0xD2511F53);
      const Word second = Wide::times(words[2], 0xCD9E8D57);
      words[0] = Wide::high(second) ^ (words[1] ^ Wide::from(stream.key[0] + round * 0x9E3779B9));
      words[2] = Wide::high(first) ^ (words[3] ^ Wide::from(stream.key[1] + round * 0xBB67AE85));
      words[1] = second;
      words[3] = first;
    }
  }
}

struct ScalarWide {
  SWARMFIT_FN static std::uint64_t from(std::uint32_t word) { return word; }
  SWARMFIT_FN static std::uint64_t times(std::uint64_t a, std::uint32_t b) { return (a & 0xFFFFFFFF) * b; }
  SWARMFIT_FN static std::uint64_t high(std::uint64_t a) { return a >> 32U; }
};

struct RandomWords {
  std::uint32_t word[4];
};

SWARMFIT_FN RandomWords random_words(const RandomStream& stream, std::uint32_t index) {
#ifdef __CUDACC__
  const uint4 words = curand_Philox4x32_10({index, stream.counter[0], stream.counter[1], stream.counter[2]},
                                           {stream.key[0], stream.key[1]});
  return {{words.x, words.y, words.z, words.w}};
#else
  std::uint64_t wide[1][4] = {{index}};
  philox_rounds<ScalarWide>(stream, wide);
  RandomWords words{};
  for (int k = 0; k < 4; ++k) words.word[k] = static_cast<std::uint32_t>(wide[0][k]);
  return words;
#endif
}

/// In [0, 1), unlike curand_uniform, with as many of the word's bits as the type holds.
template <class T = float>
SWARMFIT_FN T uniform_from(std::uint32_t word) {
  if constexpr (sizeof(T) == sizeof(float)) {
    return static_cast<float>(word >> 8U) * 0x1p-24F;
  } else {
    return word * 0x1p-32;
  }
}

/// In 0 .. count - 1.
SWARMFIT_FN int index_from(std::uint32_t word, int count) {
  return static_cast<int>(word * static_cast<std::uint64_t>(count) >> 32U);
}

}  // namespace swarmfit
