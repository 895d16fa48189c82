#include <algorithm>
#include <cmath>

#include "src/reference/descent.hpp"
#include "src/reference/descent_draws.hpp"
#include "src/reference/layout.hpp"

namespace swarmfit::reference {
namespace {

struct Range {
  double low = -1, high = 1;
};

std::vector<Range> column_ranges(const Rows& rows, int columns) {
  std::vector<Range> ranges(columns);
  for (int i = 0; i < columns && !rows.empty(); ++i) {
    const auto [low, high] = std::ranges::minmax(rows, {}, [&](const Point& row) { return row[i]; });
    if (low[i] < high[i]) ranges[i] = {low[i], high[i]};
  }
  return ranges;
}

Range range_after(Activation activation) {
  return activation == Activation::logsig || activation == Activation::relu ? Range{0, 1} : Range{-1, 1};
}

// Glorot's limit, or He's for ReLU.
void scale_by_fan(const LayerLayout& layer, Point& point) {
  const int fan = layer.activation == Activation::relu ? layer.inputs : layer.inputs + layer.units;
  for (int u = 0; u < layer.units; ++u) {
    for (int i = 0; i < layer.inputs; ++i) point[layer.weight(u, i)] *= std::sqrt(6.0 / fan);
    point[layer.bias(u)] = 0;
  }
}

// Nguyen and Widrow (1990): spreads the units' active regions evenly over the ranges of the inputs.
void spread_units(const LayerLayout& layer, const std::vector<Range>& ranges, Point& point) {
  if (layer.activation != Activation::logsig && layer.activation != Activation::tanh) return;
  const double active_half_width = layer.activation == Activation::logsig ? 4 : 2;
  const double length = active_half_width * 0.7 * std::pow(layer.units, 1.0 / layer.inputs);
  for (int u = 0; u < layer.units; ++u) {
    double norm = 0;
    for (int i = 0; i < layer.inputs; ++i) norm = std::hypot(norm, point[layer.weight(u, i)]);
    const double offset = layer.units == 1 ? 0 : -1 + 2.0 * u / (layer.units - 1);
    double& bias = point[layer.bias(u)];
    bias = length * offset * (point[layer.weight(u, 0)] < 0 ? -1 : 1);
    for (int i = 0; i < layer.inputs; ++i) {
      double& weight = point[layer.weight(u, i)];
      if (norm > 0) weight *= length / norm;
      const double scale = 2 / (ranges[i].high - ranges[i].low);
      bias += weight * (1 - ranges[i].high * scale);
      weight *= scale;
    }
  }
}

}  // namespace

std::vector<double> starting_weights(const NetworkShape& shape, const Rows& inputs, bool nguyen_widrow,
                                     std::uint32_t seed, std::uint32_t run, std::uint32_t fold) {
  const DescentDraws draws(seed, run, fold);
  Point point(dim_of(shape));
  for (int j = 0; j < std::ssize(point); ++j) point[j] = 2 * draws.start(j) - 1;

  std::vector<Range> ranges = column_ranges(inputs, shape.widths.front());
  for (const LayerLayout& layer : layout_of(shape)) {
    if (nguyen_widrow) {
      spread_units(layer, ranges, point);
    } else {
      scale_by_fan(layer, point);
    }
    ranges.assign(layer.units, range_after(layer.activation));
  }
  return point;
}

}  // namespace swarmfit::reference
