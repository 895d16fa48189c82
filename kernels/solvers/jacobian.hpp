#pragma once

#include <vector>

#include "kernels/solvers/dense.hpp"

namespace swarmfit {

/// A layer's part of a Jacobian, on some rows. An entry is a unit's delta for one output, times one input.
struct LayerFactors {
  int first;     ///< The place of its first weight.
  Dense inputs;  ///< Each row ends in a 1.
  Dense deltas;  ///< As many rows for each output as `inputs` has.

  [[nodiscard]] int place(int unit, int input) const { return first + unit * inputs.columns() + input; }
  [[nodiscard]] double* deltas_of(int output) { return deltas[output * inputs.rows()]; }
  [[nodiscard]] const double* deltas_of(int output) const { return deltas[output * inputs.rows()]; }
};

/// The layers, and then the errors as one more: a unit with only a bias.
struct JacobianRows {
  std::vector<LayerFactors> layers;
  int outputs = 0;
  int count = 0;  ///< Of the rows that are in use.

  static JacobianRows room_for(const Network& network, int rows) {
    JacobianRows made{.outputs = network.outputs()};
    int first = 0;
    for (const Layer& layer : network.layers()) {
      made.layers.push_back({first, Dense(rows, layer.inputs + 1), Dense(made.outputs * rows, layer.units)});
      first += (layer.inputs + 1) * layer.units;
    }
    made.layers.push_back({first, Dense(rows, 1), Dense(made.outputs * rows, 1)});
    made.layers.back().inputs.view().setOnes();
    return made;
  }

  /// `visit(place, entry)` along one row of the Jacobian, which ends with its error.
  template <class Visit>
  void for_each_entry(int output, int row, Visit visit) const {
    for (const LayerFactors& layer : layers) {
      const double* deltas = layer.deltas_of(output) + row * layer.deltas.stride();
      for (int unit = 0; unit < layer.deltas.columns(); ++unit) {
        for (int input = 0; input < layer.inputs.columns(); ++input)
          visit(layer.place(unit, input), deltas[unit] * layer.inputs[row][input]);
      }
    }
  }
};

}  // namespace swarmfit
