#include "src/data/cell.hpp"

#include <fast_float/fast_float.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <memory>

#include "src/support/names.hpp"

namespace swarmfit::data {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::optional<double> parse_with_point(std::string_view text) {
  double value = 0;
  // Past the range of a double, the value is 0 or infinite.
  return fast_float::from_chars(text.begin(), text.end(), value).ptr == text.end() ? std::optional(value)
                                                                                   : std::nullopt;
}

std::optional<Number> parse_unsigned(std::string_view text) {
  const std::size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  const char mark =
      digits < text.size() && (text[digits] == '.' || text[digits] == ',') ? text[digits] : '\0';
  if ((digits == 0 && mark == 0) || text.back() == ',') return std::nullopt;
  std::string respelled;
  if (mark == ',') {
    respelled = text;
    respelled[digits] = '.';
    text = respelled;
  }
  const std::optional<double> value = parse_with_point(text);
  return value ? std::optional(Number{*value, mark}) : std::nullopt;
}

/// The commonest cell of a sparse table takes this short cut.
std::optional<Number> parse_plain_integer(std::string_view cell) {
  constexpr std::size_t kExactDigits = 15;
  const bool minus = cell.starts_with('-');
  cell.remove_prefix(minus ? 1 : 0);
  if (cell.empty() || cell.size() > kExactDigits || (cell.size() > 1 && cell[0] == '0')) return std::nullopt;
  double value = 0;
  for (const char letter : cell) {
    if (!is_digit(letter)) return std::nullopt;
    value = 10 * value + (letter - '0');
  }
  return Number{minus ? -value : value, 0, true};
}

}  // namespace

std::optional<Number> parse_number(std::string_view cell) {
  if (const std::optional<Number> plain = parse_plain_integer(cell)) return plain;
  constexpr std::string_view kTypesetMinus = "\xE2\x88\x92";
  // Signs come at random, so they take no branch.
  const bool typeset = cell.starts_with(kTypesetMinus);
  const int minus = static_cast<int>(cell.starts_with('-')) + static_cast<int>(typeset);
  cell.remove_prefix(typeset ? kTypesetMinus.size() : minus + static_cast<int>(cell.starts_with('+')));
  if (cell.empty()) return std::nullopt;
  std::optional<Number> number = parse_unsigned(cell);
  if (number) number->value *= 1 - 2 * minus;
  return number;
}

bool is_dressed_number(std::string_view cell) {
  constexpr std::size_t kLongest = 40;
  if (cell.size() > kLongest) return false;
  std::string digits = folded(cell);
  for (const std::string_view sign : {"\u20AC", "\u00A3", "\u00A5"}) {
    for (std::size_t at = 0; (at = digits.find(sign)) != std::string::npos;) digits.erase(at, sign.size());
  }
  std::erase_if(
      digits, [](char letter) { return std::string_view(",. '%$").find(letter) != std::string_view::npos; });
  return parse_number(digits).has_value();
}

bool may_group_thousands(std::string_view number) {
  number.remove_prefix(std::ranges::find_if(number, is_digit) - number.begin());
  const std::size_t comma = number.find(',');
  return comma <= 3 && number.size() == comma + 4 && number[0] != '0' &&
         std::ranges::all_of(number.substr(comma + 1), is_digit);
}

bool is_missing(std::string_view cell) {
  constexpr auto kStandIns = std::to_array<std::string_view>({"", "?", "na", "n/a", "#n/a", "nan", "null"});
  return cell.size() <= 4 && std::ranges::count(kStandIns, lower_case(cell)) > 0;
}

std::string_view trimmed(std::string_view cell) {
  constexpr auto kSpaces = std::to_array<std::string_view>({" ", "\t", "\xC2\xA0"});
  for (std::size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view space : kSpaces) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

std::string folded(std::string_view cell) {
  constexpr auto kForm =
      static_cast<utf8proc_option_t>(  // NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange)
          UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(cell.data()), std::ssize(cell), &mapped, kForm);
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  // A flag need not be UTF-8, and then matches nothing.
  return std::string(
      size < 0 ? cell : trimmed({reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)}));
}

bool is_target_name(std::string_view name) {
  const std::string word = folded(name);
  return word == "target" || word == "label" || word == "class";
}

std::string shown(std::string_view cell) {
  constexpr std::size_t kLongest = 80;
  std::size_t length = std::min(cell.size(), kLongest);
  while (length > 0 && length < cell.size() && (cell[length] & 0xC0) == 0x80) --length;
  std::string text(cell.substr(0, length));
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return "'" + text + (length < cell.size() ? "...'" : "'");
}

}  // namespace swarmfit::data
