#pragma once

#include <optional>
#include <string>

namespace swarmfit {

/// The bytes that this process may use: the machine's memory, or less under ulimit, Slurm or a container.
double usable_memory();

/// The most that this process has used so far.
double peak_memory();

/// The cores that Slurm, PBS or LSF has given this job, if it is one. They do not always confine it to those.
std::optional<int> allocated_cores();

std::string processor_name();
std::string host_name();

}  // namespace swarmfit
