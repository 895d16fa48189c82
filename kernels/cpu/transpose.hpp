#pragma once

#include "kernels/cpu/pack.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// Fills lane k of the packs from row k. Two float64 columns go at a time, so an odd count reads one value
/// more.
SWARMFIT_FN void transpose_into(Pack* packs, const double* const (&rows)[kLanes], int columns) {
  const RealTag tag;
  // Pairs from every second row, side by side.
  const auto joined = [&]<class Tag>(auto self, Tag part, int row, int column) {
    constexpr int kWidth = static_cast<int>(hn::MaxLanes(Tag{}));
    if constexpr (kWidth <= 2) {
      return hn::LoadU(part, rows[row] + column);
    } else {
      const hn::Half<Tag> half;
      return hn::Combine(part, self(self, half, row + kWidth / 2, column), self(self, half, row, column));
    }
  };
  for (int column = 0; column < columns; column += 2) {
    const auto even = joined(joined, tag, 0, column);
    const auto odd = joined(joined, tag, 1, column);
    packs[column] = hn::InterleaveLower(tag, even, odd);
    if (column + 1 < columns) packs[column + 1] = hn::InterleaveUpper(tag, even, odd);
  }
}

}  // namespace swarmfit::SWARMFIT_BACKEND
