#pragma once

#include "kernels/scripts/batches.hpp"
#include "kernels/scripts/script.hpp"

namespace swarmfit {

/// The one scheme of all hybrids: the search pauses for refinements, and the gradient method ends the run.
Script take_turns(Errand& errand);

}  // namespace swarmfit
