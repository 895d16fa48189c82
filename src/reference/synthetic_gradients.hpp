// Decoupled Neural Interfaces (Jaderberg et al. 2016), with linear synthesisers that also see the targets.
#pragma once

#include <vector>

#include "src/reference/backpropagation.hpp"
#include "src/reference/update_rules.hpp"

namespace swarmfit::reference {

struct Decoupled {
  Point gradient;
  std::vector<Rows> slopes;  // For each hidden layer, as the layer above works them out.
};

// Each hidden layer learns from its entry in `guesses` in place of the true slopes.
Decoupled decoupled_gradient(const Pass& pass, const Rows& output_deltas, const std::vector<Rows>& guesses);

class Synthesisers {
 public:
  explicit Synthesisers(const DescentSetup& setup);

  // The network's gradient according to the synthesisers, which then take a step of their own.
  Point guess_and_learn(const Pass& pass, const Rows& output_deltas, const Rows& targets);

 private:
  std::vector<Point> matrices_;  // One for each hidden layer, unit by unit.
  std::vector<UpdateRule> rules_;
};

}  // namespace swarmfit::reference
