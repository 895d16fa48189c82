// iRprop- (Igel and Huesken) and SARPROP (Treadgold and Gedeon 1998), with the FANN library's constants.
#include <algorithm>
#include <cmath>
#include <functional>

#include "src/reference/backpropagation.hpp"
#include "src/reference/descent_draws.hpp"
#include "src/reference/descent_methods.hpp"

namespace swarmfit::reference {
namespace {

double halved(double size) { return std::max(0.5 * size, 1e-6); }

class StepSizes {
 public:
  explicit StepSizes(const DescentSetup& setup)
      : sizes_(setup.start.size(), parameter(setup, "first_step")), last_signs_(setup.start.size()) {}

  // `shrunk` gives the new step size of a coordinate whose gradient has changed sign.
  void move(Point& point, const Point& gradient, const std::function<double(int j, double size)>& shrunk) {
    for (int j = 0; j < std::ssize(point); ++j) {
      const double agreement = sign(gradient[j]) * last_signs_[j];
      if (agreement > 0) sizes_[j] = std::min(1.2 * sizes_[j], 50.0);
      if (agreement < 0) sizes_[j] = shrunk(j, sizes_[j]);
      last_signs_[j] = agreement < 0 ? 0 : sign(gradient[j]);
      point[j] -= last_signs_[j] * sizes_[j];
    }
  }

 private:
  Point sizes_, last_signs_;
};

Point whole_gradient(const DescentSetup& setup, const Point& point, int epoch) {
  const Pass pass(setup.network, point, setup.inputs);
  Point gradient = pass.gradient_from(pass.output_deltas(setup.targets, uses_composite(setup, epoch)));
  add_l2_gradient(setup.network, setup.l2, point, gradient);
  return gradient;
}

// One uniform for each coordinate.
Point noise_of(const DescentSetup& setup, int epoch) {
  const DescentDraws draws(setup.seed, setup.run, setup.fold);
  const std::vector<LayerLayout> layers = layout_of(setup.network);
  Point noise(setup.start.size());
  for (int l = 0; l < std::ssize(layers); ++l) {
    const LayerLayout& layer = layers[l];
    for (int u = 0; u < layer.units; ++u) {
      for (int i = 0; i <= layer.inputs; ++i) {
        noise[i < layer.inputs ? layer.weight(u, i) : layer.bias(u)] =
            draws.noise(epoch, l, i, u, layer.units);
      }
    }
  }
  return noise;
}

}  // namespace

Point rprop(const DescentSetup& setup) {
  Point point = setup.start;
  StepSizes sizes(setup);
  for (int epoch = 0; epoch < setup.epochs; ++epoch) {
    sizes.move(point, whole_gradient(setup, point, epoch), [](int, double size) { return halved(size); });
  }
  return point;
}

Point sarprop(const DescentSetup& setup) {
  const NetworkShape& shape = setup.network;
  // The decay would swamp a gradient that is a mean.
  const double mean_to_sum = row_count(setup) * row_divisor(shape) / (is_squared(shape.loss) ? 2 : 1);
  Point point = setup.start;
  StepSizes sizes(setup);
  for (int epoch = 0; epoch < setup.epochs; ++epoch) {
    const double heat = std::exp2(-0.015 * epoch);
    Point gradient = whole_gradient(setup, point, epoch);
    for (std::size_t j = 0; j < point.size(); ++j)
      gradient[j] = mean_to_sum * gradient[j] + 0.01 * heat * point[j];
    const double objective =
        network_loss(shape, point, setup.inputs, setup.targets) + l2_penalty(shape, setup.l2, point);
    const Point noise = noise_of(setup, epoch);
    sizes.move(point, gradient, [&](int j, double size) {
      return size < 0.1 * objective ? 0.5 * size + 3 * noise[j] * std::sqrt(objective) * heat : halved(size);
    });
  }
  return point;
}

}  // namespace swarmfit::reference
