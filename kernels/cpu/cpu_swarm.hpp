#pragma once

#include "kernels/cpu/cpu_run.hpp"
#include "kernels/cpu/live_inputs.hpp"
#include "kernels/scripts/batches.hpp"

namespace swarmfit {

/// The search of one run. A function has no `data`.
std::unique_ptr<SwarmBatch> make_cpu_swarm(const InstructionSet& code, const Job& job, RunId id,
                                           std::shared_ptr<const LiveInputs> data, Crew& crew);

/// The memory that it takes, with the table.
double cpu_swarm_bytes(const Job& job);

}  // namespace swarmfit
