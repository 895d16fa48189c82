#include <algorithm>

#include "src/data/cell.hpp"
#include "src/data/encoding.hpp"
#include "src/data/formats.hpp"
#include "src/data/table_builder.hpp"

namespace swarmfit::data {
namespace {

/// A chunk grows up to this, to show enough rows or to close a quote.
constexpr std::size_t kLargestChunk = 16 << 20;
constexpr std::size_t kLinesForLayout = 50;

/// A lone name above "1,5" heads one column with decimal commas; it is not a title above two.
bool is_single_column(std::string_view text, const Names& expected) {
  const std::string first_line = folded(text.substr(0, text.find_first_of("\r\n")));
  return std::ranges::any_of(expected, [&](const std::string& name) { return folded(name) == first_line; });
}

}  // namespace

Table read_delimited(Text& text, const std::string& source, const Names& expected) {
  const auto grow = [&] { return text.chunk().size() < kLargestChunk && text.grow(); };
  while (line_breaks(text.chunk()) < kLinesForLayout && grow()) {
  }
  const char delimiter = is_single_column(text.chunk(), expected) ? '\t' : detect_delimiter(text.chunk());
  TableBuilder builder(source, expected, delimiter);
  Grid grid;
  do {
    do {
      tokenize(text.chunk(), delimiter, text.first_line(), grid);
    } while (grid.unclosed_quote_line > 0 && grow());
    if (grid.unclosed_quote_line > 0)
      refuse(at_line(source, grid.unclosed_quote_line),
             "a quote opens a cell and is not closed; add the closing quote or remove this one");
    const bool first = builder.rows() == 0;
    builder.add_grid(grid);
    // With room to spare, since pages that stay untouched cost nothing.
    if (first && text.size() > text.chunk().size())
      builder.reserve(builder.rows() * text.size() / (text.chunk().size() + 1) * 3 / 2);
  } while (text.advance());
  return std::move(builder).finish();
}

}  // namespace swarmfit::data
