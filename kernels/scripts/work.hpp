#pragma once

#include "kernels/scripts/batches.hpp"
#include "kernels/scripts/script.hpp"

namespace swarmfit {

/// Does an errand's runs, on whichever engine, and leaves their results in it, all but the seconds.
Script work(Errand& errand);

}  // namespace swarmfit
