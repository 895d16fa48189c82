#pragma once

#include "kernels/solvers/jacobian.hpp"

namespace swarmfit {

/// Sums JᵀJ and Jᵀe without forming J. The entry of two weights is the sum over the rows of (the product of
/// their inputs) x (the product of their units' deltas, summed over the outputs). So the outputs share the
/// cubic work, and within a layer, each pair of inputs and each pair of units is needed in one order only.
class GramSums {
 public:
  /// It keeps pointers into `shape`, which must be what `add` is given.
  GramSums(const Algebra& algebra, const JacobianRows& shape);

  /// The first rows of a Jacobian replace the sums.
  void add(const JacobianRows& rows, bool first);
  /// Sets the upper triangle of JᵀJ, and Jᵀe.
  void write(Dense& gram, Vector& pull) const;

 private:
  /// Some pairs of a column of one layer's table and a column of another's.
  struct Pairs {
    std::vector<int> first;  ///< Rising without gaps.
    std::vector<int> second;
  };

  struct Block {
    const LayerFactors* one;
    const LayerFactors* other;
    std::vector<Pairs> units;
    std::vector<Pairs> inputs;
    bool units_in_lanes = false;
    std::vector<Dense> sums = {};  ///< For each of `units`, and within that, each of `inputs`.
  };

  static std::vector<Pairs> pairs_of(const Dense& one, const Dense& other);
  void multiply_pairs(const Pairs& pairs, const Dense& one, const Dense& other, int terms, int count,
                      Dense& to) const;

  Algebra algebra_;
  std::vector<Block> blocks_;
  Dense unit_products_{0, 0};
  Dense input_products_{0, 0};
};

}  // namespace swarmfit
