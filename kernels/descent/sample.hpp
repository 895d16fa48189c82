#pragma once

#include "kernels/descent/slot.hpp"

// Drawing rows of a table without replacement.
namespace swarmfit {

SWARMFIT_FN std::uint32_t mixed(std::uint32_t word) {
  word *= 0x9E3779B1;
  word = (word ^ word >> 15U) * 0x85EBCA77;
  return word ^ word >> 13U;
}

/// A keyed permutation of 0 .. count - 1 that needs no table: a Feistel network, repeated until it lands in
/// range.
SWARMFIT_FN int shuffled(std::uint32_t position, std::uint32_t count, const RandomWords& keys) {
  std::uint32_t half = 1;
  while ((count - 1) >> 2 * half != 0) ++half;
  const std::uint32_t mask = (1U << half) - 1;
  do {
    SWARMFIT_UNROLL
    for (const std::uint32_t key : keys.word) {
      const std::uint32_t low = position & mask;
      position = low << half | (position >> half ^ (mixed(low ^ key) & mask));
    }
  } while (position >= count);
  return static_cast<int>(position);
}

/// Which row of the table is the `i`th of a sampled search's sample in that turn.
SWARMFIT_FN int sampled_row(std::uint32_t seed, const TableView& table, std::uint32_t turn, int i) {
  return shuffled(i, table.rows,
                  random_words(random_stream(seed, table.id, Purpose::order, turn, Scope::run, 0), 0));
}

/// A sample's size, and where its columns lie in a row of a descent's table.
struct SampleLayout {
  int rows;
  int inputs;
  int targets;
  int table_stride;
  int targets_at;
};

}  // namespace swarmfit
