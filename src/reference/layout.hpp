// Where each number of a network lies in a point: all the weights, then all the biases. While batch
// normalisation trains, a hidden unit's bias is its beta, and the gammas follow the last bias.
#pragma once

#include <numeric>
#include <vector>

#include "src/reference/network.hpp"

namespace swarmfit::reference {

struct LayerLayout {
  int inputs, units;
  Activation activation;
  int first_weight, first_bias, first_gamma;

  int weight(int unit, int input) const { return first_weight + unit * inputs + input; }
  int bias(int unit) const { return first_bias + unit; }
  int gamma(int unit) const { return first_gamma + unit; }
};

inline int weight_count(const NetworkShape& shape) {
  return std::inner_product(shape.widths.begin() + 1, shape.widths.end(), shape.widths.begin(), 0);
}

inline int hidden_units(const NetworkShape& shape) {
  return std::accumulate(shape.widths.begin() + 1, shape.widths.end() - 1, 0);
}

inline int dim_of(const NetworkShape& shape) {
  return weight_count(shape) + hidden_units(shape) + shape.widths.back();
}

inline std::vector<LayerLayout> layout_of(const NetworkShape& shape) {
  std::vector<LayerLayout> layers;
  int weights_before = 0, units_before = 0;
  for (std::size_t l = 1; l < shape.widths.size(); ++l) {
    const int inputs = shape.widths[l - 1], units = shape.widths[l];
    layers.push_back({inputs, units, l + 1 < shape.widths.size() ? shape.hidden : shape.output,
                      weights_before, weight_count(shape) + units_before, dim_of(shape) + units_before});
    weights_before += inputs * units;
    units_before += units;
  }
  return layers;
}

}  // namespace swarmfit::reference
