#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace swarmfit::data {

/// As a delimiter, this stands for any run of spaces and tabs.
constexpr char kAligned = ' ';

struct Row {
  std::size_t first = 0;   ///< Where it starts in `Grid::cells`.
  std::size_t count = 0;   ///< All of its cells.
  std::size_t extent = 0;  ///< Its cells up to the last one that is not empty.
  std::size_t line = 0;    ///< Where it starts in the text, from 1.
};

/// Text cut into trimmed, unquoted cells. Rows with nothing in them are left out.
struct Grid {
  std::vector<char> text;  ///< What the cells point into. Unlike a short string, it stays put when moved.
  std::vector<std::string_view> cells;
  std::vector<Row> rows;
  std::size_t unclosed_quote_line = 0;  ///< The first one, or 0.

  Grid() = default;
  Grid(Grid&&) = default;
  Grid& operator=(Grid&&) = default;

  [[nodiscard]] std::span<const std::string_view> cells_of(const Row& row) const {
    return std::span(cells).subspan(row.first, row.extent);
  }
};

/// Replaces what `grid` holds, and keeps its memory. Each cell has the margins that `parse_quickly` needs.
void tokenize(std::string_view text, char delimiter, std::size_t first_line, Grid& grid);

/// The delimiter that turns the start of `text` into the most numbers.
char detect_delimiter(std::string_view text);

}  // namespace swarmfit::data
