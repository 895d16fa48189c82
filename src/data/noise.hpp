#pragma once

#include <span>
#include <vector>

#include "kernels/core/philox.hpp"
#include "kernels/sample_table.hpp"

namespace swarmfit {

/// Adds Gaussian noise with each column's `deviations` to a table that holds the given rows of a data set.
/// A cell's noise depends on the seed, the run and its place in the data set alone.
void add_noise(SampleTable& table, int tile_rows, std::span<const int> rows,
               std::span<const double> deviations, std::uint32_t seed, RunId id);

}  // namespace swarmfit
