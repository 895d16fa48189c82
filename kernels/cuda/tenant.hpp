#pragma once

#include "kernels/archive.hpp"
#include "kernels/cuda/device.hpp"

namespace swarmfit {

/// A stream of a device, and memory there that lives as long as this does.
class Tenant {
 protected:
  Tenant(Device& device, Stream& stream) : device_(device), stream_(stream) {}

  template <class T>
  T* allocate(std::size_t count) {
    if (count == 0) return nullptr;
    return static_cast<T*>(buffers_.emplace_back(stream_.allocate(count * sizeof(T))).get());
  }

  template <class T>
  T* zeroed(std::size_t count) {
    T* memory = allocate<T>(count);
    if (count > 0) stream_.zero(memory, count * sizeof(T));
    return memory;
  }

  template <class Values>
  auto* uploaded(const Values& values) {
    auto* memory = allocate<typename Values::value_type>(values.size());
    upload(memory, values);
    return memory;
  }

  template <class Values>
  void upload(typename Values::value_type* to, const Values& values) {
    stream_.upload(to, values.data(), values.size() * sizeof *to);
  }

  template <class Values>
  void download(Values& values, const typename Values::value_type* from) {
    stream_.download(values.data(), from, values.size() * sizeof *from);
  }

  /// The `index`th block of `count` values.
  template <class T>
  void persist_block(Archive& archive, T* blocks, std::size_t count, std::size_t index) {
    std::vector<T> values(count);
    if (!archive.loading()) download(values, blocks + index * count);
    archive.block(values.data(), count);
    if (archive.loading()) upload(blocks + index * count, values);
  }

  template <class Arguments>
  void launch(Kernel kernel, const LaunchShape& shape, const Arguments& arguments) {
    stream_.launch(kernel, shape, &arguments, sizeof arguments);
  }

  Device& device_;
  Stream& stream_;

 private:
  std::vector<DeviceBuffer> buffers_;
};

}  // namespace swarmfit
