#pragma once

#include "kernels/descent/table.hpp"

namespace swarmfit {

/// A gradient method's first weights, in an agent's order: the problem's own, Nguyen and Widrow's, or else
/// Glorot's or He's.
std::vector<float> starting_weights(const Job& job, RunId id, const TableFacts& facts);

}  // namespace swarmfit
