#pragma once

#include <bit>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "kernels/cuda/arguments.hpp"

// The one door to a GPU. The tests put an emulation behind it.
namespace swarmfit {

struct DeviceProperties {
  std::string name;
  int multiprocessors = 0;
  std::size_t shared_per_block = 0;  ///< The most that a kernel can opt in to.
  std::size_t memory = 0;
  int float64_slowdown = 2;  ///< Against float32.

  /// Rounded down to a power of two, so that plans do not change with ECC or the driver's reserve.
  [[nodiscard]] std::size_t planning_memory() const { return std::bit_floor(memory); }

  /// Cards of one model get the same plans, and so round alike.
  [[nodiscard]] std::string model() const {
    return name + ", " + std::to_string(multiprocessors) + " multiprocessors, " +
           std::to_string(planning_memory() >> 30U) + "+ GiB";
  }
};

struct LaunchShape {
  int blocks_x = 1;
  int blocks_y = 1;
  int threads = 0;
  std::size_t shared_bytes = 0;
};

/// The arguments of cublasSgemmStridedBatched for C = A B: column-major, nothing transposed.
struct GemmCall {
  int m, n, k;
  const float* a;
  int lda;
  long long stride_a;
  const float* b;
  int ldb;
  long long stride_b;
  float* c;
  int ldc;
  long long stride_c;
  int count;
};

/// Uninitialised device memory.
using DeviceBuffer = std::shared_ptr<void>;

/// Queues a recorded sequence again, with the arguments that it had then.
using Replay = std::function<void()>;

/// An ordered queue of work. Different streams overlap.
class Stream {
 public:
  virtual ~Stream() = default;

  /// For this stream's work only. It is freed after what is queued by then, and must not outlive the stream.
  virtual DeviceBuffer allocate(std::size_t bytes) = 0;
  virtual void zero(void* to, std::size_t bytes) = 0;
  /// `from` may be reused on return.
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  /// Waits for all queued work.
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;
  /// Packs `count` pieces that lie `stride` bytes apart, within the device. Sizes are multiples of 8.
  virtual void gather(void* to, const void* from, std::size_t bytes, std::size_t stride, int count) = 0;
  virtual void launch(Kernel kernel, const LaunchShape& shape, const void* arguments, std::size_t bytes) = 0;
  virtual void gemm(const GemmCall& call) = 0;
  /// Records the launches and products that `enqueue` makes, without running them.
  virtual Replay record(const std::function<void()>& enqueue) = 0;
};

/// One thread at a time uses a device and its streams.
class Device {
 public:
  virtual ~Device() = default;

  [[nodiscard]] virtual const DeviceProperties& properties() const = 0;
  [[nodiscard]] virtual const GpuKernels& kernels() const = 0;

  /// Binds the calling thread to this device, and returns its free memory. Call it before those below.
  virtual std::size_t attach() = 0;
  /// Lets a kernel have all shared memory, and loads it: a first launch would wait for every other stream.
  virtual void prepare(Kernel kernel) = 0;
  /// The device keeps its streams, since one that multiplies matrices is slow to set up.
  virtual Stream& stream(int index) = 0;

  /// Why this build cannot use the device, with the fix; empty if it can. This starts the device.
  virtual std::string obstacle() = 0;
  /// The same for `gemm`. These two load cuBLAS.
  [[nodiscard]] virtual std::string gemm_obstacle() const = 0;
  [[nodiscard]] virtual std::string gemm_version() const = 0;
};

struct DeviceList {
  std::vector<std::shared_ptr<Device>> devices;
  std::string absence;  ///< Why there are none, with the fix.
};

/// The usable NVIDIA GPUs. Starting the driver is slow, so call this only when one is wanted.
DeviceList find_cuda_devices();

/// The CUDA runtime's version and the architectures compiled for; empty in a build without CUDA.
std::string cuda_build();

}  // namespace swarmfit
