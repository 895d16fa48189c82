#pragma once

#include <vector>

#include "kernels/objectives/network.hpp"

namespace swarmfit::reference {

using Rows = std::vector<std::vector<double>>;

struct NetworkShape {
  std::vector<int> widths;
  Activation hidden = Activation::logsig;
  Activation output = Activation::logsig;
  Loss loss = Loss::mse;
  bool weighted = false;  ///< Whether a row of targets ends in its weight.
};

/// `point` holds each layer's weights, unit by unit, and then each layer's biases.
std::vector<double> network_outputs(const NetworkShape& shape, const std::vector<double>& point,
                                    const std::vector<double>& inputs);

double network_loss(const NetworkShape& shape, const std::vector<double>& point, const Rows& inputs,
                    const Rows& targets);

}  // namespace swarmfit::reference
