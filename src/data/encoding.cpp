#include "src/data/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <memory>

#include "src/data/refusal.hpp"

namespace swarmfit::data {
namespace {

/// The length of the character beyond ASCII that starts `text`, or 0 if it is not well formed.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t k) { return static_cast<unsigned char>(text[k]); };
  const unsigned lead = byte(0);
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || length > text.size()) return 0;
  // These bounds rule out overlong forms, surrogates and code points past U+10FFFF.
  const unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < least || byte(1) > most) return 0;
  for (std::size_t k = 2; k < length; ++k) {
    if ((byte(k) & 0xC0) != 0x80) return 0;
  }
  return length;
}

}  // namespace

std::size_t end_of_utf8(std::string_view text) {
  // Taking 1 off turns a zero into the highest byte.
  std::uint8_t highest = 0;
  for (const char byte : text) highest = std::max(highest, static_cast<std::uint8_t>(byte - 1));
  if (highest < 0x7F) return text.size();
  std::size_t at = 0;
  while (at < text.size()) {
    const std::size_t length = static_cast<signed char>(text[at]) > 0 ? 1 : character_length(text.substr(at));
    if (length == 0) break;
    at += length;
  }
  return at;
}

std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& source) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    refuse("--encoding", "unknown encoding '{}'; use a name such as cp1252, latin1 or utf-16", encoding);
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(4 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(opened, &in, &in_left, &out, &out_left);
  text.resize(text.size() - out_left);
  if (in_left > 0)
    refuse(at_line(source, line_breaks(text) + 1), "this is not {} text; name another --encoding", encoding);
  return text;
}

std::size_t line_breaks(std::string_view text) {
  // Short sums vectorise well.
  constexpr std::size_t kStep = 240;
  std::size_t breaks = text.ends_with('\n') || text.ends_with('\r') ? 1 : 0;
  for (std::size_t first = 0; first + 1 < text.size(); first += kStep) {
    const std::size_t end = std::min(first + kStep, text.size() - 1);
    std::uint8_t some = 0;
    for (std::size_t k = first; k < end; ++k)
      some += static_cast<int>(text[k] == '\n') |
              (static_cast<int>(text[k] == '\r') & static_cast<int>(text[k + 1] != '\n'));
    breaks += some;
  }
  return breaks;
}

}  // namespace swarmfit::data
