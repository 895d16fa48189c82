#pragma once

#include "kernels/scripts/batches.hpp"
#include "kernels/scripts/script.hpp"

namespace swarmfit {

/// A search that scores its points on a sample of the rows, which changes every few iterations.
Script search_by_samples(Errand& errand);

}  // namespace swarmfit
