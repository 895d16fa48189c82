#pragma once

#include "kernels/core/matrix.hpp"
#include "kernels/core/product.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

template <class Body>
SWARMFIT_FN void for_items(Share share, int count, Body body) {
  SWARMFIT_ROLLED
  for (int i = share.rank; i < count; i += share.size) body(i);
}

/// `body(row, column)` for each single value.
template <class Body>
SWARMFIT_FN void for_values(Share share, int rows, int columns, Body body) {
  for_items(share, rows * columns, [&](int i) { body(i / columns, i % columns); });
}

/// `body(cell)` for each pack. The draws are those of a table `columns` wide, from its row `first_drawn` on.
template <class Body>
SWARMFIT_FN void for_cells(Share share, int rows, int columns, const RandomStream& stream, int first_drawn,
                           Body body) {
  for_values(share, rows, (columns + kLanes - 1) / kLanes, [&](int row, int pack) {
    body(Cell{row, pack * kLanes, draw_position(columns, first_drawn + row, pack * kLanes), stream});
  });
}

inline constexpr int kProductRows = 4;

/// Adds every `step`th term from `first` on to a tile. A's rows must have room for whole packs.
template <bool Transposed>
SWARMFIT_FN void add_terms(const Product<Real>& product, int row, int column, int first, int step,
                           Pack (&sums)[kProductRows]) {
  const Real* b = product.b + column;
  if constexpr (Transposed) {
    for (int k = first; k < product.terms; k += step) {
      const Pack factors = load(product.a + k * product.a_stride + row);
      const Pack values = load(b + k * product.b_stride);
      SWARMFIT_UNROLL
      for (int r = 0; r < kProductRows; ++r) sums[r] = fma(factors.lane[r], values, sums[r]);
    }
  } else {
    SWARMFIT_ROLLED
    for (int k = first * kLanes; k < product.terms; k += step * kLanes) {
      Pack factors[kProductRows];
      SWARMFIT_UNROLL
      for (int r = 0; r < kProductRows; ++r)
        factors[r] = load(product.a + min(row + r, product.rows - 1) * product.a_stride + k);
      SWARMFIT_UNROLL
      for (int lane = 0; lane < kLanes; ++lane) {
        if (k + lane >= product.terms) continue;
        const Pack values = load(b + (k + lane) * product.b_stride);
        SWARMFIT_UNROLL
        for (int r = 0; r < kProductRows; ++r) sums[r] = fma(factors[r].lane[lane], values, sums[r]);
      }
    }
  }
}

/// A thread takes a tile of four rows and one pack. Where tiles are few, lanes of a warp split the terms of
/// one. `share` is whole warps.
SWARMFIT_CALLED void multiply(const Product<Real> product, Share share) {
  constexpr int kFewestTerms = 8;
  const int packs = (product.columns + kLanes - 1) / kLanes;
  const int tiles = (product.rows + kProductRows - 1) / kProductRows * packs;
  int split = 1;
  while (split < block::kWarp && 2 * split * tiles <= share.size && split * kFewestTerms < product.terms)
    split *= 2;

  // Neighbouring lanes take neighbouring tiles, so that their loads coalesce.
  const int warp_tiles = block::kWarp / split;
  const int part = block::lane() / warp_tiles;
  SWARMFIT_ROLLED
  for (int first = share.rank / block::kWarp * warp_tiles; first < tiles; first += share.size / split) {
    const int tile = first + block::lane() % warp_tiles;
    const int row = tile / packs * kProductRows;
    const int column = tile % packs * kLanes;
    Pack sums[kProductRows] = {0, 0, 0, 0};
    if (tile < tiles && product.transposed) add_terms<true>(product, row, column, part, split, sums);
    if (tile < tiles && !product.transposed) add_terms<false>(product, row, column, part, split, sums);
    SWARMFIT_UNROLL
    for (Pack& sum : sums) sum = block::combine_lanes(sum, Add{}, block::kWarp, warp_tiles);
    SWARMFIT_UNROLL
    for (int r = 0; r < kProductRows; ++r) {
      if (part != 0 || tile >= tiles || row + r >= product.rows) continue;
      Real* to = product.c + (row + r) * product.c_stride + column;
      store(to, product.into == Into::add ? load(to) + sums[r] : sums[r]);
    }
  }
}

}  // namespace swarmfit::SWARMFIT_BACKEND
