#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "src/data/eight_bytes.hpp"

namespace swarmfit::data {

struct Number {
  double value = 0;    ///< Infinite when the text is beyond the range of a double.
  char mark = 0;       ///< The decimal point or comma, or 0 without one.
  bool plain = false;  ///< A short integer, written as it would be printed.
};

/// `parse_number` without its short cut.
std::optional<Number> parse_any_number(std::string_view cell);

/// Takes either decimal mark: whether that was right is decided for the table as a whole.
[[gnu::always_inline]] inline std::optional<Number> parse_number(std::string_view cell) {
  // Up to 15 digits and a power of ten are both exact, so their quotient is rounded correctly.
  static constexpr double kTens[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  if (cell.empty()) return std::nullopt;
  const int minus = static_cast<int>(cell.front() == '-');
  const std::string_view text(cell.begin() + minus, cell.end());
  if (text.empty() || text.size() >= std::size(kTens)) return parse_any_number(cell);
  std::int64_t whole = 0;
  std::size_t digits = 0;
  for (; digits < text.size() && text[digits] >= '0' && text[digits] <= '9'; ++digits)
    whole = 10 * whole + (text[digits] - '0');
  const double sign = 1 - 2 * minus;
  if (digits == text.size())
    return Number{sign * static_cast<double>(whole), 0, digits == 1 || text[0] != '0'};
  const std::string_view decimals(text.begin() + digits + 1, text.end());
  std::uint64_t fraction = 0;
  if (text[digits] != '.' || decimals.empty() || decimals.size() > 8 || !read_digits(decimals, fraction))
    return parse_any_number(cell);
  const double unit = kTens[decimals.size()];
  return Number{
      sign * (static_cast<double>(whole) * unit + static_cast<double>(static_cast<std::int64_t>(fraction))) /
          unit,
      '.'};
}

/// True for a number such as 1,234, whose comma might separate thousands.
bool may_group_thousands(std::string_view number);

/// True for a number that is written with thousands separators, a percent sign or a currency sign.
bool is_dressed_number(std::string_view cell);

/// True for an empty cell and for the usual stand-ins, such as ? and NA.
bool is_missing(std::string_view cell);

/// Without the spaces, tabs and no-break spaces around it.
std::string_view trimmed(std::string_view cell);

/// The form in which names and labels are compared: trimmed, with Latin, Greek and Cyrillic in lower case.
std::string folded(std::string_view cell);

/// True for a name that is usually given to the target.
bool is_target_name(std::string_view name);

/// In quotes, on one line and of modest length, for a message.
std::string shown(std::string_view cell);

}  // namespace swarmfit::data
