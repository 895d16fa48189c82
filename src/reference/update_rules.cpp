#include "src/reference/update_rules.hpp"

#include <cmath>

#include "src/reference/descent_methods.hpp"

namespace swarmfit::reference {
namespace {

// MATLAB's learngdm. Its first step is a whole one, as if it had been taking that step all along.
UpdateRule learngdm(double rate, double momentum, std::size_t size) {
  return [=, change = Point(size), kept = 0.0](Point& point, const Point& gradient) mutable {
    for (std::size_t j = 0; j < size; ++j) {
      change[j] = kept * change[j] - (1 - kept) * rate * gradient[j];
      point[j] += change[j];
    }
    kept = momentum;
  };
}

UpdateRule sgd(double rate, double momentum, std::size_t size) {
  return [=, velocity = Point(size)](Point& point, const Point& gradient) mutable {
    for (std::size_t j = 0; j < size; ++j) {
      velocity[j] = momentum * velocity[j] + gradient[j];
      point[j] -= rate * velocity[j];
    }
  };
}

UpdateRule rmsprop(double rate, double decay, double epsilon, std::size_t size) {
  return [=, square = Point(size)](Point& point, const Point& gradient) mutable {
    for (std::size_t j = 0; j < size; ++j) {
      square[j] = decay * square[j] + (1 - decay) * gradient[j] * gradient[j];
      point[j] -= rate * gradient[j] / (std::sqrt(square[j]) + epsilon);
    }
  };
}

UpdateRule adam(double rate, double momentum, double decay, double epsilon, std::size_t size) {
  return [=, mean = Point(size), square = Point(size), t = 0](Point& point, const Point& gradient) mutable {
    ++t;
    for (std::size_t j = 0; j < size; ++j) {
      mean[j] = momentum * mean[j] + (1 - momentum) * gradient[j];
      square[j] = decay * square[j] + (1 - decay) * gradient[j] * gradient[j];
      const double unbiased_mean = mean[j] / (1 - std::pow(momentum, t));
      const double unbiased_square = square[j] / (1 - std::pow(decay, t));
      point[j] -= rate * unbiased_mean / (std::sqrt(unbiased_square) + epsilon);
    }
  };
}

}  // namespace

UpdateRule update_rule(const DescentSetup& setup, double rate, std::size_t size) {
  const double momentum = parameter(setup, "momentum");
  const double decay = parameter(setup, "decay");
  const double epsilon = parameter(setup, "epsilon");
  if (setup.method == "trainb" || setup.method == "trainc") return learngdm(rate, momentum, size);
  if (setup.method == "sgd") return sgd(rate, momentum, size);
  if (setup.method == "rmsprop") return rmsprop(rate, decay, epsilon, size);
  return adam(rate, momentum, decay, epsilon, size);
}

}  // namespace swarmfit::reference
