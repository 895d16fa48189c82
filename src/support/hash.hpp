#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace swarmfit {

/// XXH3, whose values are frozen, so that stored ones stay valid.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed);

template <class Values>
std::uint64_t hash_of(const Values& values, std::uint64_t seed = 0) {
  return hash_bytes(std::as_bytes(std::span(values)), seed);
}

/// In hexadecimal.
std::string sha256_of(std::string_view bytes);

}  // namespace swarmfit
