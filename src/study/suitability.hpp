#pragma once

#include "kernels/engine.hpp"

namespace swarmfit {

/// Why a job's method cannot serve its problem, and what could; empty if it can. It reads on from "lm on
/// iris".
std::string unsuitability(const Job& job);

}  // namespace swarmfit
