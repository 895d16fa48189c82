#pragma once

#include "swarmfit/functions.hpp"

namespace swarmfit::cli {

/// Prints the value of each line of standard input. It answers whatever has arrived before it waits for more,
/// so that another program can talk to it through pipes. Throws InputError.
void evaluate_input(const BenchmarkFunction& function);

}  // namespace swarmfit::cli
