#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/search.hpp"
#include "kernels/descent/descent.hpp"

namespace swarmfit {

struct DescentParameter : Parameter {
  double Descent::* field;
};

/// What the host knows of a gradient method.
struct GradientMethod {
  std::string_view name;
  std::string_view title;
  Descent fixed;  ///< What no parameter changes.
  std::vector<DescentParameter> parameters;

  /// `values` are in the order of `parameters`, or empty for the defaults. An automatic batch is resolved for
  /// `rows` training rows, and a batch of all of them becomes 0.
  [[nodiscard]] Descent settings(std::span<const double> values, int rows) const;
};

const std::vector<GradientMethod>& gradient_methods();

/// Null if there is none.
const GradientMethod* find_gradient_method(std::string_view name);

}  // namespace swarmfit
