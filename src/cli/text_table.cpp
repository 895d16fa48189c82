#include "src/cli/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "src/support/names.hpp"

namespace swarmfit::cli {

std::string duration_text(double seconds) {
  const long long whole = std::llround(std::ceil(seconds));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string text_table(std::vector<TextRow> rows, std::size_t left_aligned) {
  for (TextRow& row : rows) {
    for (std::string& cell : row) cell = printable(cell);
  }
  std::vector<std::size_t> widths(rows.front().size());
  for (std::size_t k = 0; k < widths.size(); ++k) {
    for (std::size_t row = 1; row < rows.size(); ++row) widths[k] = std::max(widths[k], rows[row][k].size());
    if (widths[k] > 0) widths[k] = std::max(widths[k], rows.front()[k].size());
  }
  std::string text;
  for (const TextRow& row : rows) {
    std::string line;
    for (std::size_t k = 0; k < widths.size(); ++k) {
      if (widths[k] > 0)
        line += fmt::format(fmt::runtime(k < left_aligned ? "{:<{}}  " : "{:>{}}  "), row[k], widths[k]);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

}  // namespace swarmfit::cli
