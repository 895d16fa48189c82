#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// Text, eight bytes at a time. Cells differ in length at random, so a loop over their bytes ends in a wrong
// guess.
namespace swarmfit::data {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;

template <class Word>
std::uint64_t bytes_at(const char* at) {
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

/// Sets `value` from one to eight bytes, and returns whether all are digits.
[[gnu::always_inline]] inline bool read_digits(std::string_view text, std::uint64_t& value) {
  const std::size_t size = text.size();
  const char* at = text.begin();
  std::uint64_t word =
      size >= 4 ? bytes_at<std::uint32_t>(at) | bytes_at<std::uint32_t>(at + size - 4) << 8 * (size - 4)
                : bytes_at<std::uint8_t>(at) | bytes_at<std::uint8_t>(at + size / 2) << 8 * (size / 2) |
                      bytes_at<std::uint8_t>(at + size - 1) << 8 * (size - 1);
  word = (word ^ kEachByte * '0') << 8 * (8 - size);
  const bool digits = ((word | (word + kEachByte * 6)) & kEachByte * 0xF0) == 0;
  // Neighbours join into numbers of two digits, four, and eight.
  word = (word * 10 + (word >> 8U)) & 0x00FF'00FF'00FF'00FF;
  word = (word * 100 + (word >> 16U)) & 0x0000'FFFF'0000'FFFF;
  value = (word * 10000 + (word >> 32U)) & 0xFFFF'FFFF;
  return digits;
}

}  // namespace swarmfit::data
