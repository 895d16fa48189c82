#pragma once

// The loops with which some threads share a stage of a descent, in the back end that is being compiled:
// `multiply`, `for_items`, `for_values` and `for_cells`.
#ifdef SWARMFIT_GPU_LANES
#include "kernels/cuda/worker.hpp"
#else
#include "kernels/cpu/worker.hpp"
#endif
