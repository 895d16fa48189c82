#pragma once

#include "kernels/cpu/instruction_set.hpp"
#include "kernels/cpu/pack.hpp"

// Matrix products in float32 and float64. Each entry is one chain of multiply-adds in the order of its terms,
// so neither the vectors' width nor the threads change a bit.
namespace swarmfit::SWARMFIT_BACKEND {

inline constexpr int kProductRegisters = kLanes == 16 ? 24 : 12;
inline constexpr int kProductPacks = kLanes == 16 ? 4 : 2;

template <class T>
using ProductTag = hn::CappedTag<T, kSumLanes>;

template <class T>
inline constexpr int kProductLanes = static_cast<int>(hn::MaxLanes(ProductTag<T>{}));

template <class T, bool Transposed, int Rows, int Packs>
SWARMFIT_CALLED void product_tile(const Product<T>& product, int row, int column) {
  const ProductTag<T> tag;
  const std::ptrdiff_t row_step = Transposed ? 1 : product.a_stride;
  const std::ptrdiff_t term_step = Transposed ? product.a_stride : 1;
  const std::ptrdiff_t b_stride = product.b_stride;
  const T* a = product.a + row * row_step;
  const T* b = product.b + column;
  hn::Vec<ProductTag<T>> sums[Rows][Packs];
  SWARMFIT_UNROLL
  for (int r = 0; r < Rows; ++r) {
    SWARMFIT_UNROLL
    for (int p = 0; p < Packs; ++p) sums[r][p] = hn::Zero(tag);
  }
  int left = product.terms;
  do {
    hn::Vec<ProductTag<T>> values[Packs];
    SWARMFIT_UNROLL
    for (int p = 0; p < Packs; ++p) values[p] = held(hn::LoadU(tag, b + offset(p, kProductLanes<T>)));
    SWARMFIT_UNROLL
    for (int r = 0; r < Rows; ++r) {
      const auto factor = hn::Set(tag, a[r * row_step]);
      SWARMFIT_UNROLL
      for (int p = 0; p < Packs; ++p) sums[r][p] = hn::MulAdd(factor, values[p], sums[r][p]);
    }
    a += term_step;
    b += b_stride;
  } while (--left > 0);

  const std::ptrdiff_t c_stride = product.c_stride;
  T* const c = product.c + row * c_stride + column;
  const auto finish = [&](auto combine) {
    SWARMFIT_UNROLL
    for (int r = 0; r < Rows; ++r) {
      SWARMFIT_UNROLL
      for (int p = 0; p < Packs; ++p) {
        T* to = c + r * c_stride + offset(p, kProductLanes<T>);
        hn::StoreU(combine(sums[r][p], to), tag, to);
      }
    }
  };
  if (product.into == Into::replace) return finish([](auto sum, const T* /*before*/) { return sum; });
  const auto sign = hn::Set(tag, product.into == Into::add ? T{1} : T{-1});
  finish([&](auto sum, const T* before) { return hn::MulAdd(sign, sum, hn::LoadU(tag, before)); });
}

template <class T, bool Transposed, int Rows, int Packs>
SWARMFIT_FN void product_rows(const Product<T>& product, int row, int end, int column) {
  for (; row + Rows <= end; row += Rows) product_tile<T, Transposed, Rows, Packs>(product, row, column);
  if constexpr (Rows > 1) {
    if (row < end) product_rows<T, Transposed, Rows - 1, Packs>(product, row, end, column);
  }
}

/// Rows `row` to `end` of the packs from `column` to `column_end`, in tiles of Packs and then of fewer.
template <class T, bool Transposed, int Packs = kProductPacks>
SWARMFIT_FN void product_band(const Product<T>& product, int row, int end, int column, int column_end) {
  // Rows of A that lie apart each need an address register.
  constexpr int kMostRows = Transposed ? 12 : 8;
  constexpr int kRows = kProductRegisters / Packs < kMostRows ? kProductRegisters / Packs : kMostRows;
  for (; column + (Packs - 1) * kProductLanes<T> < column_end; column += Packs * kProductLanes<T>)
    product_rows<T, Transposed, kRows, Packs>(product, row, end, column);
  if constexpr (Packs > 1) {
    if (column < column_end) product_band<T, Transposed, Packs - 1>(product, row, end, column, column_end);
  }
}

/// Threads take a range of rows each, or of a triangle, bands in turn.
template <class T, bool Transposed>
SWARMFIT_CALLED void multiply_as(const Product<T>& product, Share share) {
  // B's part of a panel stays in the cache while the bands pass over it.
  constexpr int kPanel = 128;
  constexpr int kRowStep = 6;
  const int band = product.upper ? kRowStep : 4 * kRowStep;
  const int steps = (product.rows + kRowStep - 1) / kRowStep;
  const auto edge = [&](int rank) {
    return min(product.rows, static_cast<int>(offset(steps, rank) / share.size) * kRowStep);
  };
  const int begin = product.upper ? share.rank * band : edge(share.rank);
  const int end = product.upper ? product.rows : edge(share.rank + 1);
  for (int panel = 0; panel < product.columns; panel += kPanel) {
    for (int row = begin; row < end; row += product.upper ? band * share.size : band) {
      const int first = product.upper ? max(panel, row / kProductLanes<T> * kProductLanes<T>) : panel;
      product_band<T, Transposed>(product, row, min(row + band, end), first,
                                  min(panel + kPanel, product.columns));
    }
  }
}

SWARMFIT_FN void multiply(const Product<Real>& product, Share share) {
  product.transposed ? multiply_as<Real, true>(product, share) : multiply_as<Real, false>(product, share);
}

template <int Rows>
SWARMFIT_FN void pair_tile(const PairProducts& each, int row, int one, int other, double* to) {
  const ProductTag<double> tag;
  const double* factors = each.one + row * each.one_stride + one;
  const double* values = each.other + row * each.other_stride + other;
  hn::Vec<ProductTag<double>> sums[Rows];
  SWARMFIT_UNROLL
  for (int r = 0; r < Rows; ++r)
    sums[r] =
        hn::Mul(hn::Set(tag, factors[r * each.one_stride]), hn::LoadU(tag, values + r * each.other_stride));
  for (int term = 1; term < each.terms; ++term) {
    factors += each.term_rows * each.one_stride;
    values += each.term_rows * each.other_stride;
    SWARMFIT_UNROLL
    for (int r = 0; r < Rows; ++r)
      sums[r] = hn::MulAdd(hn::Set(tag, factors[r * each.one_stride]),
                           hn::LoadU(tag, values + r * each.other_stride), sums[r]);
  }
  SWARMFIT_UNROLL
  for (int r = 0; r < Rows; ++r) hn::StoreU(sums[r], tag, to + r * each.to_stride);
}

template <int Rows>
SWARMFIT_FN void pair_rows(const PairProducts& each, int row) {
  double* to = each.to + row * each.to_stride;
  for (int one = 0; one < each.one_columns; ++one) {
    const int skipped = each.upper ? one : 0;
    for (int other = skipped; other < each.other_columns; other += kProductLanes<double>)
      pair_tile<Rows>(each, row, one, other, to + other - skipped);
    to += each.other_columns - skipped;
  }
}

inline void multiply_pairs(const PairProducts each) {
  constexpr int kRows = 5;
  int row = 0;
  for (; row + kRows <= each.rows; row += kRows) pair_rows<kRows>(each, row);
  // Doing some rows again costs less than doing the rest one by one.
  if (row > 0 && row < each.rows) return pair_rows<kRows>(each, each.rows - kRows);
  for (; row < each.rows; ++row) pair_rows<1>(each, row);
}

inline void widen(const float* from, std::ptrdiff_t from_stride, double* to, std::ptrdiff_t to_stride,
                  int rows, int columns) {
  const ProductTag<double> wide;
  const hn::Rebind<float, ProductTag<double>> narrow;
  for (int column = 0; column < columns; column += kProductLanes<double>) {
    for (int row = 0; row < rows; ++row)
      hn::StoreU(hn::PromoteTo(wide, hn::LoadU(narrow, from + row * from_stride + column)), wide,
                 to + row * to_stride + column);
  }
}

}  // namespace swarmfit::SWARMFIT_BACKEND
