#include "kernels/objectives/network.hpp"

#include <algorithm>

namespace swarmfit {

Network::Network(const std::vector<int>& widths, Activation hidden, Activation output, Loss loss,
                 bool weighted)
    : hidden_(hidden), output_(output), loss_(loss), weighted_(weighted) {
  int next = 0;
  for (std::size_t k = 1; k < widths.size(); ++k) {
    layers_.push_back({widths[k - 1], widths[k], next, 0});
    next += widths[k - 1] * widths[k];
  }
  for (Layer& layer : layers_) {
    layer.biases_at = next;
    next += layer.units;
  }
}

double Network::count_weights(const std::vector<int>& widths) {
  double count = 0;
  for (std::size_t k = 1; k < widths.size(); ++k) count += (widths[k - 1] + 1.0) * widths[k];
  return count;
}

Network Network::with_inputs(int inputs) const {
  std::vector<int> widths{inputs};
  for (const Layer& layer : layers_) widths.push_back(layer.units);
  return {widths, hidden_, output_, loss_, weighted_};
}

NetworkView Network::logit_view() const {
  return {layers_.data(),
          static_cast<int>(layers_.size()),
          inputs(),
          outputs(),
          hidden_,
          Activation::linear,
          output_,
          loss_ == Loss::balanced_error ? Loss::error_rate : loss_,
          weighted_,
          target_columns(),
          loss_ == Loss::macro_f1 ? 2 * outputs() : 1};
}

NetworkView Network::scoring_view() const {
  NetworkView view = logit_view();
  const bool needs_logits = loss_ == Loss::cross_entropy || counts_classes(loss_);
  if (output_ == Activation::logsig && !needs_logits) std::swap(view.last, view.output);
  return view;
}

NetworkView Network::grading_view() const {
  NetworkView view = logit_view();
  view.loss = Loss::error_rate;
  view.weighted = false;
  view.sums = 1;
  return view;
}

int Network::buffer_units(int buffer) const {
  int most = 0;
  for (std::size_t k = buffer; k < layers_.size(); k += 2) most = std::max(most, layers_[k].units);
  return most;
}

double Network::loss_divisor(int rows) const {
  return loss_ == Loss::mse || loss_ == Loss::mae ? 1.0 * rows * outputs() : rows;
}

}  // namespace swarmfit
