#pragma once

#include "kernels/cpu/cpu_engine.hpp"
#include "kernels/cuda/gpu_engine.hpp"
#include "src/study/plan.hpp"

namespace swarmfit {

/// As `runs.csv` names them.
inline constexpr Choice<EngineKind> kDeviceNames[] = {
    {"cpu", EngineKind::cpu}, {"cuda-fused", EngineKind::fused}, {"cuda-gemm", EngineKind::gemm}};

/// Tests pass emulated devices in.
using DeviceFinder = std::function<DeviceList()>;

/// The engines of this machine that a request allows. The GPU's driver is started only when it is asked for.
class Engines {
 public:
  Engines(DeviceRequest request, DeviceFinder find_devices);

  [[nodiscard]] CpuEngine& cpu() { return cpu_; }
  /// Null if there is no usable GPU; `gpu_absence` then says why.
  GpuEngine* gpu();
  /// Throws InputError instead.
  GpuEngine& require_gpu();
  [[nodiscard]] const std::string& gpu_absence() const { return gpu_absence_; }
  /// Such as "2 x NVIDIA H100"; empty if there is none, or it was never looked for.
  [[nodiscard]] const std::string& gpu_description() const { return gpu_description_; }

  /// Why the job cannot run on its engine; empty if it can.
  std::string obstacle(const Job& job);

  /// The jobs of either device must lie together, the CPU's first.
  void run(std::span<const Job> jobs, const Listener& listener);

 private:
  DeviceRequest request_;
  DeviceFinder find_devices_;
  CpuEngine cpu_;
  std::optional<GpuEngine> gpu_;
  std::string gpu_absence_;
  std::string gpu_description_;
};

/// Sets the engine of each of the plan's jobs, and returns the reason. Throws InputError if a GPU was asked
/// for and is absent.
std::string place_jobs(Plan& plan, Engines& engines);

/// The bytes that the CPU's runs may take together.
double memory_for_runs();

/// Throws InputError unless the job, or every job, can run on its engine.
void require_room(const Plan& plan, std::size_t job, Engines& engines);
void require_room(const Plan& plan, Engines& engines);

}  // namespace swarmfit
