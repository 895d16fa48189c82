#pragma once

#include "kernels/cpu/crew.hpp"
#include "kernels/cpu/instruction_set.hpp"
#include "kernels/scripts/batches.hpp"

namespace swarmfit {

/// The descents of one run.
std::unique_ptr<DescentBatch> make_cpu_descents(const InstructionSet& code, const Job& job, RunId id,
                                                std::shared_ptr<const DescentTable> table, Crew& crew);

/// The memory that they take, with the table.
double cpu_descent_bytes(const Job& job);

}  // namespace swarmfit
