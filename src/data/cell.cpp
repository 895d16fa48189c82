#include "src/data/cell.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>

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

/// For the code points that take two bytes in UTF-8.
unsigned lower_code_point(unsigned code) {
  const auto within = [code](unsigned first, unsigned last) { return code >= first && code <= last; };
  if ((within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F))
    return code + 0x20;
  if (within(0x400, 0x40F)) return code + 0x50;
  if (within(0x100, 0x12F) || within(0x14A, 0x177)) return code | 1;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + (code & 1);
  return code;
}

}  // namespace

std::optional<Number> parse_any_number(std::string_view cell) {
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
  std::string digits(cell);
  for (const std::string_view sign : {"\u20AC", "\u00A3", "\u00A5", "\u00A0", "\u202F"}) {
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
  std::string text = lower_case(trimmed(cell));
  for (std::size_t k = 0; k + 1 < text.size(); ++k) {
    if ((text[k] & 0xE0) != 0xC0) continue;
    const unsigned code = lower_code_point((text[k] & 0x1FU) << 6 | (text[k + 1] & 0x3FU));
    text[k] = static_cast<char>(0xC0 | code >> 6);
    text[k + 1] = static_cast<char>(0x80 | (code & 0x3F));
  }
  return text;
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
