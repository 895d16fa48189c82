#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "src/data/cell.hpp"

// Ordinary numbers, sixteen digits at a time. Cells differ in sign and length at random, so a branch on
// either, or a loop over their bytes, would end in a wrong guess.
namespace swarmfit::data {

static_assert(std::endian::native == std::endian::little);

/// `parse_quickly` may read this many bytes on either side of a cell.
inline constexpr std::size_t kCellMargin = 32;

template <class Word>
Word bytes_at(const char* at) {
  Word word;
  std::memcpy(&word, at, sizeof word);
  return word;
}

namespace quick {

__extension__ using Wide = unsigned __int128;
using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
using Fours [[gnu::vector_size(16)]] = std::uint32_t;
using Eights [[gnu::vector_size(16)]] = std::uint64_t;

inline constexpr std::size_t kExactDigits = 15;  ///< They fit a double.
inline constexpr std::size_t kMostPlaces = 27;   ///< That power of five fits 63 bits.

inline constexpr std::array<double, kExactDigits + 1> kTens{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/// A tenth to some power is a little over `mantissa` / 2^(64 + `shift`).
struct Tenth {
  std::uint64_t mantissa;
  int shift;
};

inline constexpr auto kTenths = [] {
  std::array<Tenth, kMostPlaces + 1> tenths{};
  std::uint64_t five = 1;
  for (int places = 0; Tenth& tenth : tenths) {
    const int bits = 61 + static_cast<int>(std::bit_width(five));
    tenth = {static_cast<std::uint64_t>((Wide{1} << bits) / five), bits + places++ - 64};
    five *= 5;
  }
  return tenths;
}();

/// From place `count` on, it masks the last `count` bytes of a margin.
inline constexpr auto kTailMasks = [] {
  std::array<char, 2 * kCellMargin> masks{};
  for (std::size_t k = kCellMargin; k < masks.size(); ++k) masks[k] = '\xFF';
  return masks;
}();

/// The digits of a number without its sign and its exponent.
struct Digits {
  const char* end;
  std::size_t count;
  std::size_t unbroken;  ///< Those after the decimal mark; all, if there is none.

  /// The values of the 16 that start `back` places from the end. Those before the mark move up to close its
  /// gap.
  [[nodiscard]] Bytes sixteen(std::size_t back) const {
    const auto last = [back](std::size_t some) {
      return bytes_at<Bytes>(&kTailMasks[some + kCellMargin - back]);
    };
    const Bytes text =
        (bytes_at<Bytes>(end - back) & last(unbroken)) | (bytes_at<Bytes>(end - back - 1) & ~last(unbroken));
    return (text - '0') & last(count);
  }
};

inline bool any_of(auto flags) {
  const auto halves = std::bit_cast<Eights>(flags);
  return (halves[0] | halves[1]) != 0;
}

/// Neighbouring digits join into numbers of two, and those into the two numbers of four in each half.
inline Eights fours_of(Bytes digits) {
  const Pairs twos = std::bit_cast<Pairs>(digits) * (10 * 0x100 + 1) >> 8;
  const auto weighted = std::bit_cast<Fours>(twos * Pairs{100, 1, 100, 1, 100, 1, 100, 1});
  return std::bit_cast<Eights>((weighted & 0xFFFF) + (weighted >> 16));
}

inline std::uint64_t value_of(Bytes digits) {
  const Eights fours = fours_of(digits);
  const auto joined = [](std::uint64_t half) { return half * (10'000 * 0x1'0000'0000 + 1) >> 32U; };
  return joined(fours[0]) * 100'000'000 + joined(fours[1]);
}

/// How many of the first seven bytes are digits, up to the first that is none.
inline std::size_t leading_digits(const char* text) {
  constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
  // This bit is set in every digit, and in no mark or separator but the semicolon.
  return std::countr_zero((~bytes_at<std::uint64_t>(text) & kEachByte * 0x10) | std::uint64_t{1} << 63U) / 8;
}

/// Takes an exponent such as e-05 off the end of a cell.
inline int take_exponent(std::string_view& cell) {
  const char* end = cell.end();
  const auto digit = [end](int back) { return static_cast<unsigned char>(end[-back] - '0'); };
  if ((end[-4] | 0x20) != 'e' || cell.size() < 5 || (end[-3] != '-' && end[-3] != '+') || digit(2) > 9 ||
      digit(1) > 9)
    return 0;
  cell.remove_suffix(4);
  return (',' - end[-3]) * (10 * digit(2) + digit(1));
}

/// Sets `value` to digits / 10^places, unless that is too near a tie to be sure of its rounding.
inline bool divide(std::uint64_t digits, std::size_t places, double& value) {
  const int spare = std::countl_zero(digits | 1U);
  const auto product = static_cast<std::int64_t>(Wide{digits << spare} * kTenths[places].mantissa >> 64U);
  // Two truncations each took less than 1 off, so the true product rounds as both of its bounds do.
  const auto rounded = static_cast<double>(product);
  value = rounded *
          std::bit_cast<double>(static_cast<std::uint64_t>(1023 - kTenths[places].shift - spare) << 52U);
  return rounded >= static_cast<double>(product + 2) || digits == 0;
}

/// Sets `value` to digits / 10^places, rounded correctly, if they are digits, and at most 19 significant
/// ones.
[[gnu::always_inline]] inline bool evaluate(const Digits& digits, std::size_t places, double& value) {
  const Bytes low = digits.sixteen(16);
  if (digits.count <= kExactDigits && places <= kExactDigits) {
    // The quotient of two exact numbers.
    value = static_cast<double>(static_cast<std::int64_t>(value_of(low))) / kTens[places];
    return !any_of(low > 9);
  }
  const Bytes high = digits.sixteen(32);
  constexpr Bytes kLargest{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9};
  return places <= kMostPlaces && !any_of((low > 9) | (high > kLargest)) &&
         divide((fours_of(high)[1] >> 32U) * 10'000'000'000'000'000 + value_of(low), places, value);
}

}  // namespace quick

/// Sets `number` as `parse_number` would. False for a cell that is not of the usual kinds: a plain integer,
/// or up to seven digits with a mark, decimals and maybe a small exponent.
[[gnu::always_inline]] inline bool parse_quickly(std::string_view cell, Number& number) {
  using namespace quick;
  if (cell.empty()) return false;
  const auto minus = static_cast<std::uint64_t>(cell.front() == '-');
  cell.remove_prefix(minus);
  const std::size_t whole = leading_digits(cell.begin());
  double value = 0;
  if (whole < cell.size() && (cell[whole] == '.' || cell[whole] == ',')) {
    number = {.mark = cell[whole]};
    const int exponent = take_exponent(cell);
    const std::size_t decimals = cell.size() - 1 - whole;
    if (decimals - 1 >= kMostPlaces - 3 ||
        !evaluate({cell.end(), whole + decimals, decimals}, decimals - exponent, value))
      return false;
  } else {
    number = {.plain = true};
    // One comparison finds a 0 with a digit after it.
    const bool leading_zero =
        std::rotr<std::uint16_t>(bytes_at<std::uint16_t>(cell.begin()) - 0x3030, 8) <= 9;
    if (leading_zero || cell.size() - 1 >= kExactDigits ||
        !evaluate({cell.end(), cell.size(), cell.size()}, 0, value))
      return false;
  }
  number.value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) | minus << 63U);
  return true;
}

}  // namespace swarmfit::data
