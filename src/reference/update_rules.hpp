#pragma once

#include <functional>

#include "src/reference/descent.hpp"
#include "src/reference/optimisers.hpp"

namespace swarmfit::reference {

// Takes one step, and remembers what the next needs.
using UpdateRule = std::function<void(Point& point, const Point& gradient)>;

// The rule of a first-order method other than Rprop, for a point of `size` numbers.
UpdateRule update_rule(const DescentSetup& setup, double rate, std::size_t size);

}  // namespace swarmfit::reference
