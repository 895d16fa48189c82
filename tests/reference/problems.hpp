#pragma once

#include <gmock/gmock.h>

#include <map>
#include <random>
#include <string>
#include <utility>

#include "src/reference/descent.hpp"
#include "src/reference/layout.hpp"
#include "src/reference/optimisers.hpp"

namespace swarmfit::reference {

// Seven random rows with one-hot targets, and a random start, for one epoch.
inline DescentSetup small_problem(const std::string& method, const NetworkShape& shape,
                                  std::map<std::string, double> parameters = {}) {
  std::mt19937 random(5);
  const auto random_point = [&](int size) {
    Point point(size);
    for (double& value : point) value = static_cast<double>(random()) * 0x1p-31 - 1;
    return point;
  };
  DescentSetup setup;
  setup.method = method;
  setup.network = shape;
  for (int row = 0; row < 7; ++row) {
    setup.inputs.push_back(random_point(shape.widths.front()));
    setup.targets.emplace_back(shape.widths.back())[row % shape.widths.back()] = 1;
  }
  setup.start = random_point(dim_of(shape));
  setup.epochs = 1;
  setup.parameters = std::move(parameters);
  return setup;
}

inline auto near(const Point& expected, double tolerance) {
  return testing::Pointwise(testing::DoubleNear(tolerance), expected);
}

}  // namespace swarmfit::reference
