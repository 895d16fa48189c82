#include "kernels/archive.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace swarmfit {

void Archive::copy(void* memory, std::size_t bytes) {
  const std::uint64_t size = bytes;
  const std::span label = std::as_bytes(std::span(&size, 1));
  const std::span place(static_cast<std::byte*>(memory), bytes);
  if (!loading()) {
    to_->insert(to_->end(), label.begin(), label.end());
    to_->insert(to_->end(), place.begin(), place.end());
    return;
  }
  if (from_.size() < label.size() + bytes || !std::ranges::equal(label, from_.first(label.size())))
    throw std::runtime_error(
        "a checkpoint does not fit this build's runs; remove the folder 'checkpoints' to do those runs "
        "afresh");
  std::ranges::copy(from_.subspan(label.size(), bytes), place.begin());
  from_ = from_.subspan(label.size() + bytes);
}

}  // namespace swarmfit
