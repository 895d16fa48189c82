#include "kernels/solvers/gram.hpp"

namespace swarmfit {

std::vector<GramSums::Pairs> GramSums::pairs_of(const Dense& one, const Dense& other) {
  // Few enough that their products on all rows stay in the cache.
  constexpr std::size_t kEnough = 160;
  std::vector<Pairs> groups;
  for (int first = 0; first < one.columns(); ++first) {
    if (groups.empty() || groups.back().first.size() >= kEnough) groups.emplace_back();
    for (int second = &one == &other ? first : 0; second < other.columns(); ++second) {
      groups.back().first.push_back(first);
      groups.back().second.push_back(second);
    }
  }
  return groups;
}

GramSums::GramSums(const Algebra& algebra, const JacobianRows& shape) : algebra_(algebra) {
  int most_units = 0;
  int most_inputs = 0;
  for (auto one = shape.layers.begin(); one + 1 != shape.layers.end(); ++one) {
    for (auto other = one; other != shape.layers.end(); ++other) {
      Block block{&*one, &*other, pairs_of(one->deltas, other->deltas), pairs_of(one->inputs, other->inputs)};
      block.units_in_lanes = block.units.front().first.size() > block.inputs.front().first.size();
      for (const Pairs& units : block.units) {
        for (const Pairs& inputs : block.inputs) {
          const auto unit_count = static_cast<int>(units.first.size());
          const auto input_count = static_cast<int>(inputs.first.size());
          block.sums.push_back(block.units_in_lanes ? Dense(input_count, unit_count)
                                                    : Dense(unit_count, input_count));
          most_units = std::max(most_units, unit_count);
          most_inputs = std::max(most_inputs, input_count);
        }
      }
      blocks_.push_back(std::move(block));
    }
  }
  unit_products_ = Dense(shape.layers.front().inputs.rows(), most_units);
  input_products_ = Dense(unit_products_.rows(), most_inputs);
}

void GramSums::multiply_pairs(const Pairs& pairs, const Dense& one, const Dense& other, int terms, int count,
                              Dense& to) const {
  const int first = pairs.first.front();
  const bool upper = &one == &other;
  const int skipped = upper ? first : 0;
  PairProducts products{one[0] + first,
                        one.stride(),
                        other[0] + skipped,
                        other.stride(),
                        to[0],
                        to.stride(),
                        pairs.first.back() + 1 - first,
                        other.columns() - skipped,
                        upper,
                        count,
                        terms,
                        to.rows()};
  if (products.other_columns == 1) {
    // The same products in the same order, with the lanes full.
    std::swap(products.one, products.other);
    std::swap(products.one_stride, products.other_stride);
    std::swap(products.one_columns, products.other_columns);
  }
  algebra_.code().multiply_pairs(products);
}

void GramSums::add(const JacobianRows& rows, bool first) {
  for (Block& block : blocks_) {
    const Dense& broadcast = block.units_in_lanes ? input_products_ : unit_products_;
    const Dense& in_lanes = block.units_in_lanes ? unit_products_ : input_products_;
    auto sums = block.sums.begin();
    for (const Pairs& units : block.units) {
      multiply_pairs(units, block.one->deltas, block.other->deltas, rows.outputs, rows.count, unit_products_);
      for (const Pairs& inputs : block.inputs) {
        multiply_pairs(inputs, block.one->inputs, block.other->inputs, 1, rows.count, input_products_);
        Dense& to = *sums++;
        algebra_.multiply({broadcast[0], broadcast.stride(), true, in_lanes[0], in_lanes.stride(), to[0],
                           to.stride(), to.rows(), to.columns(), rows.count,
                           first ? Into::replace : Into::add});
      }
    }
  }
}

void GramSums::write(Dense& gram, Vector& pull) const {
  for (const Block& block : blocks_) {
    const bool of_errors = block.other->first == gram.rows();
    const std::ptrdiff_t stride = of_errors ? 1 : gram.stride();
    auto sums = block.sums.begin();
    for (const Pairs& units : block.units) {
      for (const Pairs& inputs : block.inputs) {
        const Dense& from = *sums++;
        const std::ptrdiff_t unit_step = block.units_in_lanes ? 1 : from.stride();
        const std::ptrdiff_t input_step = block.units_in_lanes ? from.stride() : 1;
        for (int u = 0; u < std::ssize(units.first); ++u) {
          const int row = block.one->place(units.first[u], 0);
          double* corner = of_errors ? &pull[row] : gram[row] + block.other->place(units.second[u], 0);
          const double* sum = from[0] + u * unit_step;
          const int columns = block.other->inputs.columns();
          const bool mirrored = block.one == block.other;
          for (int one = inputs.first.front(); one <= inputs.first.back(); ++one) {
            for (int other = mirrored ? one : 0; other < columns; ++other, sum += input_step) {
              corner[one * stride + other] = *sum;
              if (mirrored) corner[other * stride + one] = *sum;
            }
          }
        }
      }
    }
  }
}

}  // namespace swarmfit
