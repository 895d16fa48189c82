#pragma once

#include <algorithm>
#include <string_view>

#include "src/data/cell.hpp"

namespace swarmfit::data {

/// Goes through the lines that are neither blank nor comments, trimmed.
class Lines {
 public:
  Lines(std::string_view all, char comment) : rest_(all), comment_(comment) {}

  bool next() {
    while (!rest_.empty()) {
      const std::size_t end =
          std::ranges::find_if(rest_, [](char letter) { return letter == '\n' || letter == '\r'; }) -
          rest_.begin();
      text = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1)));
      ++number;
      if (!text.empty() && text.front() != comment_) return true;
    }
    return false;
  }

  std::string_view text;
  std::size_t number = 0;

 private:
  std::string_view rest_;
  char comment_;
};

}  // namespace swarmfit::data
