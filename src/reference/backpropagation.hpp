#pragma once

#include <vector>

#include "src/reference/layout.hpp"
#include "src/reference/network.hpp"
#include "src/reference/optimisers.hpp"

namespace swarmfit::reference {

inline constexpr double kNormEpsilon = 1e-5;

// One forward pass over a batch, kept for the way back. Layers count from 0, and every table has a row for
// each row of the batch. Slopes and deltas are gradients of that row's own term of the loss: slopes with
// respect to what a layer hands on, deltas with respect to what its activation takes in.
class Pass {
 public:
  struct Record {
    Rows inputs;
    Point mean, variance;  // Of the weighted sums. These three are empty without batch normalisation.
    Rows normalised;
    Rows logits, activations;
    Rows mask;     // Empty without dropout.
    Rows outputs;  // The activations after dropout.
  };

  // `masks` is empty, or holds the factors of dropout for each hidden layer.
  Pass(const NetworkShape& shape, Point point, const Rows& inputs, const std::vector<Rows>& masks = {},
       bool batch_norm = false);

  int depth() const { return static_cast<int>(layers_.size()); }
  const Record& record(int layer) const { return records_[layer]; }
  const Point& point() const { return point_; }

  Rows output_deltas(const Rows& targets, bool composite = false) const;
  Rows deltas_from(int layer, Rows slopes) const;

  // Adds the batch means for one layer to `gradient`, and returns the slopes of the layer below.
  Rows step_back(int layer, Rows deltas, Point& gradient) const;

  // Backpropagation through all layers.
  Point gradient_from(Rows deltas) const;

 private:
  NetworkShape shape_;
  std::vector<LayerLayout> layers_;
  Point point_;
  std::vector<Record> records_;
};

inline double sign(double value) { return value > 0 ? 1 : value < 0 ? -1 : 0; }

// What the loss divides a row's summed errors by.
inline double row_divisor(const NetworkShape& shape) {
  return shape.loss == Loss::mse || shape.loss == Loss::mae ? shape.widths.back() : 1;
}

// L2 covers the weights only.
double l2_penalty(const NetworkShape& shape, double l2, const Point& point);
void add_l2_gradient(const NetworkShape& shape, double l2, const Point& point, Point& gradient);

}  // namespace swarmfit::reference
