// Plain float64 gradient methods. Like the population methods, they share their random draws with the
// engines, but none of their code.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "src/reference/network.hpp"

namespace swarmfit::reference {

struct DescentSetup {
  std::string method;  // trainb trainc sgd adam rmsprop rprop sarprop dni lm br
  NetworkShape network;
  Rows inputs, targets;
  std::vector<double> start;  // In the layout of network.hpp.
  double l2 = 0;
  int epochs = 0;
  std::uint32_t seed = 0, run = 0, fold = 0;
  std::map<std::string, double> parameters;  // A parameter that is absent is 0.
};

// The last weights after exactly `epochs` epochs: there is no stopping rule, budget or best point.
// Throws std::invalid_argument for an unknown method, unusable sizes or a setting that the method cannot
// take.
std::vector<double> descend(const DescentSetup& setup);

std::vector<double> starting_weights(const NetworkShape& shape, const Rows& inputs, bool nguyen_widrow,
                                     std::uint32_t seed, std::uint32_t run, std::uint32_t fold);

}  // namespace swarmfit::reference
