#pragma once

#include "kernels/cpu/cpu_slot.hpp"
#include "kernels/scripts/script.hpp"

// The gradient methods that solve in float64 on the CPU. Each does the order in the slot's ledger from the
// slot's point, and pauses after each epoch.
namespace swarmfit {

class Surface;

Script solve(const Network& network, CpuSlot& slot);

/// lm and br.
Script marquardt(Surface& surface);
Script lbfgs(Surface& surface);

/// Beyond the slot's own memory.
double solver_bytes(const Job& job);

}  // namespace swarmfit
