#pragma once

#include <map>
#include <set>

#include "kernels/cuda/device.hpp"
#include "tests/emulation/grid.hpp"

namespace swarmfit::emulation {

/// What a Kernel points to in the emulation.
struct EmulatedKernel {
  KernelBody body;
  std::size_t argument_bytes;
  int most_threads;
};

const GpuKernels& emulated_kernels();

/// Throws unless CUDA would accept the launch, and its blocks are whole warps.
void check_launch(const LaunchShape& shape, int most_threads, const DeviceProperties& card);

/// A GPU made of host memory and fibers. It throws on anything that CUDA or cuBLAS would refuse.
/// A card whose name starts with "busy" cannot be used.
class EmulatedDevice final : public Device {
 public:
  struct Counts {
    std::size_t peak_bytes = 0;
    int launches = 0;
    int products = 0;
    int replays = 0;
  };

  explicit EmulatedDevice(DeviceProperties card);
  ~EmulatedDevice() override;

  [[nodiscard]] const DeviceProperties& properties() const override { return card_; }
  [[nodiscard]] const GpuKernels& kernels() const override { return emulated_kernels(); }
  [[nodiscard]] std::string gemm_obstacle() const override { return {}; }
  [[nodiscard]] std::string gemm_version() const override { return "emulated"; }
  std::string obstacle() override { return card_.name.starts_with("busy") ? "it is busy" : ""; }
  std::size_t attach() override;
  void prepare(Kernel kernel) override { prepared_.insert(kernel); }
  Stream& stream(int index) override;

  [[nodiscard]] const Counts& counts() const { return counts_; }

 private:
  class EmulatedStream;

  /// Throws unless the bytes lie within one live allocation.
  DeviceBuffer allocate(std::size_t bytes);
  void check_range(const void* start, std::size_t bytes) const;

  DeviceProperties card_;
  Counts counts_;
  std::size_t used_ = 0;
  bool recording_ = false;
  std::map<const std::byte*, std::size_t> allocations_;
  std::set<Kernel> prepared_;
  std::map<int, std::unique_ptr<Stream>> streams_;
};

}  // namespace swarmfit::emulation
