#include "src/report/words.hpp"

#include <fmt/format.h>

#include <cmath>

#include "src/data/encoding.hpp"
#include "src/report/statistics/tests.hpp"

namespace swarmfit::report {

std::string decimal_text(double value, int decimals) { return fmt::format("{:.{}f}", value, decimals); }

std::string number_text(double value, int digits) {
  if (std::isnan(value)) return "–";
  if (std::isinf(value)) return value > 0 ? "∞" : "-∞";
  if (value == 0) return "0";
  const std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
  const std::size_t mark = scientific.find('e');
  const int exponent = std::stoi(scientific.substr(mark + 1));
  if (exponent >= -3 && exponent < 6) return decimal_text(value, std::max(0, digits - 1 - exponent));
  return fmt::format("{}e{}", scientific.substr(0, mark), exponent);
}

std::string count_text(double count) {
  if (!std::isfinite(count)) return number_text(count);
  std::string text = decimal_text(count, 0);
  for (auto end = std::ssize(text) - 3; end > (count < 0 ? 1 : 0); end -= 3) text.insert(end, ",");
  return text;
}

std::string percent_text(double fraction) {
  return std::isfinite(fraction) ? decimal_text(100 * fraction, 1) + "%" : number_text(fraction);
}

std::string p_text(double p) {
  int digits = 2;
  while (digits < 9 && p > kLevel && std::stod(number_text(p, digits)) <= kLevel) ++digits;
  return number_text(p, digits);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count_text(static_cast<double>(count)), noun, count == 1 ? "" : "s");
}

std::string separated(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

std::string joined(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most && items.size() - most > 1) {
    items[most] = counted(items.size() - most, "other");
    items.resize(most + 1);
  }
  if (items.size() < 2) return separated(items, "");
  const std::string last = items.back();
  items.pop_back();
  return separated(items, ", ") + " and " + last;
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> found;
  for (std::size_t start = 0, end = 1; start < text.size(); start = end++) {
    while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
    found.push_back(text.substr(start, end - start));
  }
  return found;
}

std::string printable(std::string_view text) {
  std::string result;
  const auto stand_in = [&](std::string_view mark) {
    if (!result.ends_with(mark)) result += mark;
  };
  constexpr std::string_view kUnknown = "\uFFFD";
  while (!text.empty()) {
    const std::size_t valid = data::end_of_utf8(text);
    for (const std::string_view letter : characters(text.substr(0, valid))) {
      if (letter < " " || (letter >= "\x7F" && letter < "\u00A0")) {
        stand_in(" ");
      } else if (letter >= kUnknown && letter.size() == kUnknown.size()) {
        stand_in(kUnknown);
      } else {
        result += letter;
      }
    }
    if (valid < text.size()) stand_in(kUnknown);
    text.remove_prefix(std::min(valid + 1, text.size()));
  }
  return result;
}

}  // namespace swarmfit::report
