#pragma once

#include "kernels/cuda/device.hpp"
#include "kernels/engine.hpp"

// Rough run times, in seconds, by which `device = "auto"` chooses. The CPU's constants are measured, and the
// GPU's are estimates from published rates; docs/gpu.md has both.
namespace swarmfit {

inline constexpr double kDriverStartSeconds = 0.5;
inline constexpr double kCublasStartSeconds = 0.3;

/// `lanes` is the instruction set's.
double cpu_seconds(const Job& job, int threads, int lanes);

/// On the job's engine, after start-up.
double gpu_seconds(const Job& job, const DeviceProperties& card, int devices);

}  // namespace swarmfit
