#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace swarmfit {

/// Copies a state to bytes or back, so that one function describes both ways.
class Archive {
 public:
  explicit Archive(std::vector<std::byte>& to) : to_(&to) {}
  explicit Archive(std::span<const std::byte> from) : from_(from) {}

  [[nodiscard]] bool loading() const { return to_ == nullptr; }

  template <class... Plain>
  void values(Plain&... each) {
    (block(&each, 1), ...);
  }

  /// Throws if the bytes hold a block of another size.
  template <class Plain>
  void block(Plain* first, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    copy(first, count * sizeof(Plain));
  }

  /// For anything with `resize` and `data`.
  template <class List>
  void list(List& items) {
    auto count = items.size();
    values(count);
    items.resize(count);
    block(items.data(), items.size());
  }

 private:
  void copy(void* memory, std::size_t bytes);

  std::vector<std::byte>* to_ = nullptr;
  std::span<const std::byte> from_;
};

}  // namespace swarmfit
