#include "tests/emulation/emulated_device.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "kernels/aligned.hpp"
#include "kernels/cuda/strided_words.hpp"

namespace swarmfit::emulation {
namespace {

thread_local const Device* attached = nullptr;

void require(bool rule, const char* text) {
  if (!rule) throw std::logic_error(std::string("emulation: ") + text);
}

std::size_t span_bytes(int rows, int columns, int leading, long long stride, int count) {
  return sizeof(float) * (stride * (count - 1) + 1LL * leading * (columns - 1) + rows);
}

void multiply(const GemmCall& call) {
  for (long long item = 0; item < call.count; ++item) {
    for (long long column = 0; column < call.n; ++column) {
      for (int row = 0; row < call.m; ++row) {
        float sum = 0;
        for (long long k = 0; k < call.k; ++k) {
          sum += call.a[item * call.stride_a + k * call.lda + row] *
                 call.b[item * call.stride_b + column * call.ldb + k];
        }
        call.c[item * call.stride_c + column * call.ldc + row] = sum;
      }
    }
  }
}

}  // namespace

void check_launch(const LaunchShape& shape, int most_threads, const DeviceProperties& card) {
  require(shape.blocks_x >= 1 && shape.blocks_y >= 1 && shape.blocks_y <= 65535, "bad grid");
  require(shape.threads >= 32 && shape.threads % 32 == 0, "a block is not whole warps");
  require(shape.threads <= most_threads, "a block is past the kernel's launch bounds");
  require(shape.shared_bytes <= card.shared_per_block, "too much shared memory");
}

class EmulatedDevice::EmulatedStream final : public Stream {
 public:
  explicit EmulatedStream(EmulatedDevice& device) : device_(device) {}

  DeviceBuffer allocate(std::size_t bytes) override { return device_.allocate(bytes); }

  void zero(void* to, std::size_t bytes) override {
    check_transfer(to, bytes);
    std::memset(to, 0, bytes);
  }

  void upload(void* to, const void* from, std::size_t bytes) override {
    check_transfer(to, bytes);
    std::memcpy(to, from, bytes);
  }

  void download(void* to, const void* from, std::size_t bytes) override {
    check_transfer(from, bytes);
    std::memcpy(to, from, bytes);
  }

  void gather(void* to, const void* from, std::size_t bytes, std::size_t stride, int count) override {
    require(bytes % 8 == 0 && stride % 8 == 0, "gather needs whole words");
    check_transfer(to, bytes * count);
    check_transfer(from, stride * (count - 1) + bytes);
    const StridedWords source(from, bytes, stride);
    for (std::size_t k = 0; k < source.piece * count; ++k) static_cast<std::uint64_t*>(to)[k] = source(k);
  }

  void launch(Kernel kernel, const LaunchShape& shape, const void* arguments, std::size_t bytes) override {
    const auto* entry = static_cast<const EmulatedKernel*>(kernel);
    require(bytes == entry->argument_bytes && bytes <= 4096, "wrong kernel arguments");
    check_launch(shape, entry->most_threads, device_.card_);
    require(shape.shared_bytes <= 48 << 10 || device_.prepared_.contains(kernel),
            "shared memory without opting in");
    const auto* first = static_cast<const std::byte*>(arguments);
    submit([this, entry, shape, frozen = AlignedVector<std::byte>(first, first + bytes)] {
      ++device_.counts_.launches;
      run_grid(entry->body, shape, frozen.data());
    });
  }

  void gemm(const GemmCall& call) override {
    require(call.m > 0 && call.n > 0 && call.k > 0 && call.count > 0, "empty product");
    require(call.lda >= call.m && call.ldb >= call.k && call.ldc >= call.m, "leading dimension too small");
    require(call.count == 1 || call.stride_c >= 1LL * call.ldc * call.n, "results of a batch overlap");
    require(call.stride_a > 0 && call.stride_b > 0 && call.stride_c > 0, "a stride of zero");
    require(call.c != call.a && call.c != call.b, "a product overwrites its operand");
    require(!device_.recording_ || multiplied_, "cuBLAS would be set up while recording");
    multiplied_ = true;
    submit([this, call] {
      device_.check_range(call.a, span_bytes(call.m, call.k, call.lda, call.stride_a, call.count));
      device_.check_range(call.b, span_bytes(call.k, call.n, call.ldb, call.stride_b, call.count));
      device_.check_range(call.c, span_bytes(call.m, call.n, call.ldc, call.stride_c, call.count));
      ++device_.counts_.products;
      multiply(call);
    });
  }

  Replay record(const std::function<void()>& enqueue) override {
    device_.recording_ = true;
    enqueue();
    device_.recording_ = false;
    return [this, graph = std::exchange(recorded_, {})] {
      ++device_.counts_.replays;
      for (const Replay& node : graph) submit(node);
    };
  }

 private:
  void check_transfer(const void* memory, std::size_t bytes) const {
    require(!device_.recording_, "a transfer while recording");
    device_.check_range(memory, bytes);
  }

  void submit(const Replay& work) {
    require(attached == &device_, "the thread is not attached to this device");
    if (device_.recording_) {
      recorded_.push_back(work);
    } else {
      work();
    }
  }

  EmulatedDevice& device_;
  std::vector<Replay> recorded_;
  bool multiplied_ = false;
};

EmulatedDevice::EmulatedDevice(DeviceProperties card) : card_(std::move(card)) {}

EmulatedDevice::~EmulatedDevice() = default;

std::size_t EmulatedDevice::attach() {
  attached = this;
  return card_.memory - used_;
}

DeviceBuffer EmulatedDevice::allocate(std::size_t bytes) {
  require(attached == this && !recording_, "an allocation on an unattached thread, or while recording");
  require(used_ + bytes <= card_.memory, "out of memory");
  used_ += bytes;
  counts_.peak_bytes = std::max(counts_.peak_bytes, used_);
  std::byte* memory = LineAllocator<std::byte>().allocate(bytes);
  std::memset(memory, kPoison, bytes);
  allocations_[memory] = bytes;
  return {memory, [this, bytes](std::byte* freed) {
            used_ -= bytes;
            allocations_.erase(freed);
            LineAllocator<std::byte>().deallocate(freed, bytes);
          }};
}

Stream& EmulatedDevice::stream(int index) {
  std::unique_ptr<Stream>& stream = streams_[index];
  if (!stream) stream = std::make_unique<EmulatedStream>(*this);
  return *stream;
}

void EmulatedDevice::check_range(const void* start, std::size_t bytes) const {
  const auto* first = static_cast<const std::byte*>(start);
  const auto after = allocations_.upper_bound(first);
  require(
      after != allocations_.begin() && first + bytes <= std::prev(after)->first + std::prev(after)->second,
      "an access outside device memory");
}

}  // namespace swarmfit::emulation
