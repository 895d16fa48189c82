#pragma once

#include <vector>

namespace swarmfit {

enum class Activation { logsig, tanh, relu, linear, softmax };
/// To kernels, `balanced_error` is an error rate whose rows have weights.
enum class Loss { mse, row_sse, mae, cross_entropy, error_rate, balanced_error, macro_f1 };

/// Whether the loss depends on the predicted classes alone, and so has no gradient.
constexpr bool counts_classes(Loss loss) { return loss >= Loss::error_rate; }

/// A dense layer, with the places of its numbers in an agent's vector. Weights go unit by unit.
struct Layer {
  int inputs;
  int units;
  int weights_at;
  int biases_at;
};

/// The plain data that kernels need of a network.
struct NetworkView {
  const Layer* layers;
  int depth;
  int inputs;
  int outputs;
  Activation hidden;
  Activation last;    ///< Applied with the last layer, while its sums are in registers,
  Activation output;  ///< and this after it. One of the two is linear.
  Loss loss;
  bool weighted;       ///< Whether a row's loss is multiplied by the column after its targets.
  int target_columns;  ///< With that column, if the table has it.
  int sums;            ///< How many sums over the rows the loss is made of.
};

/// An agent's vector holds every layer's weights, then every layer's biases.
class Network {
 public:
  /// `widths` runs from the inputs to the outputs.
  Network(const std::vector<int>& widths, Activation hidden, Activation output, Loss loss,
          bool weighted = false);

  /// In floating point, so that an absurd shape can be refused before it overflows.
  static double count_weights(const std::vector<int>& widths);

  [[nodiscard]] Network with_inputs(int inputs) const;

  /// Leaves the whole output activation to `output`, so that the logits can be seen.
  [[nodiscard]] NetworkView logit_view() const;
  [[nodiscard]] NetworkView scoring_view() const;
  /// For the error rate, whatever the loss.
  [[nodiscard]] NetworkView grading_view() const;
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] int inputs() const { return layers_.front().inputs; }
  [[nodiscard]] int outputs() const { return layers_.back().units; }
  [[nodiscard]] int target_columns() const { return outputs() + (weighted_ ? 1 : 0); }
  [[nodiscard]] int weights() const { return layers_.front().biases_at; }
  [[nodiscard]] int dim() const { return layers_.back().biases_at + outputs(); }

  /// Layers write to two buffers in turn. This is the most units that buffer 0 or 1 must hold.
  [[nodiscard]] int buffer_units(int buffer) const;

  /// The loss is the sum of the rows' terms over this.
  [[nodiscard]] double loss_divisor(int rows) const;

 private:
  std::vector<Layer> layers_;
  Activation hidden_;
  Activation output_;
  Loss loss_;
  bool weighted_;
};

}  // namespace swarmfit
