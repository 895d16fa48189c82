#include "src/data/layout.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <tuple>
#include <unordered_set>

#include "src/data/cell.hpp"

namespace swarmfit::data {
namespace {

using Cells = std::span<const std::string_view>;

bool is_number(std::string_view cell) { return parse_number(cell).has_value(); }
bool has_number(Cells cells) { return std::ranges::any_of(cells, is_number); }
std::size_t filled(Cells cells) { return std::ranges::count(cells, false, &std::string_view::empty); }
std::string_view first_filled(Cells cells) {
  return *std::ranges::find_if_not(cells, &std::string_view::empty);
}

/// A row of the commonest extent among those with numbers. A tie goes to one without gaps, then the wider.
Row typical_row(const Grid& grid) {
  std::map<std::size_t, std::size_t> votes;
  std::tuple<std::size_t, bool, std::size_t> most;
  Row typical = grid.rows.back();
  for (const Row& row : grid.rows) {
    if (!has_number(grid.cells_of(row))) continue;
    const std::tuple standing{++votes[row.extent], filled(grid.cells_of(row)) == row.extent, row.extent};
    if (standing > most) {
      most = standing;
      typical = row;
    }
  }
  return typical;
}

/// pandas names columns 0, 1, 2, ... by default. A shorter run could well be data.
bool counts_columns(Cells cells) {
  constexpr std::size_t kShortestRun = 4;
  if (cells.front().empty()) cells = cells.subspan(1);
  std::size_t run = 0;
  while (run < cells.size() && cells[run] == std::to_string(run)) ++run;
  const Cells rest = cells.subspan(run);
  return run >= kShortestRun && (!has_number(rest) || (rest.size() == 1 && rest[0] == "0"));
}

class LayoutFinder {
 public:
  LayoutFinder(const Grid& grid, const std::vector<std::string>& expected_names)
      : grid_(grid), typical_(typical_row(grid)) {
    for (const std::string& name : expected_names) expected_.insert(folded(name));
  }

  [[nodiscard]] Layout find() const {
    std::size_t body = 0;
    while (body < grid_.rows.size() && !starts_body(body)) ++body;
    if (body < grid_.rows.size() && is_header_with_numbers(body)) return with_header(body);
    if (const std::optional<std::size_t> header = header_above(body)) return with_header(*header);
    std::size_t titles = 0;
    while (titles < body && titles + 1 < grid_.rows.size() && is_bare_title(titles)) ++titles;
    return {.titles = titles, .header = false, .width = typical_.extent};
  }

 private:
  [[nodiscard]] Cells cells(std::size_t row) const { return grid_.cells_of(grid_.rows[row]); }

  [[nodiscard]] Layout with_header(std::size_t row) const {
    return {.titles = row, .header = true, .width = std::max(typical_.extent, cells(row).size())};
  }

  [[nodiscard]] bool spans_table(std::size_t row) const {
    return cells(row).size() >= typical_.extent && cells(row).size() <= typical_.count;
  }

  [[nodiscard]] bool gap_follows(std::size_t row) const {
    return row + 1 < grid_.rows.size() && grid_.rows[row + 1].line > grid_.rows[row].line + 1;
  }

  /// Whether a cell comes again further down its column, as a label does and a name does not.
  [[nodiscard]] bool recurs(std::size_t row, std::size_t column) const {
    return std::ranges::any_of(grid_.rows | std::views::drop(row + 1), [&](const Row& other) {
      return column < other.extent && grid_.cells[other.first + column] == cells(row)[column];
    });
  }

  /// "Year,2024" may be a title, but a row with numbers is data if it starts with one or spans the table.
  [[nodiscard]] bool starts_body(std::size_t row) const {
    return is_number(first_filled(cells(row))) || (has_number(cells(row)) && spans_table(row));
  }

  [[nodiscard]] bool is_header_with_numbers(std::size_t row) const {
    if (!spans_table(row)) return false;
    for (std::size_t column = 0; column < cells(row).size(); ++column) {
      const std::string_view cell = cells(row)[column];
      if (cell.empty() || is_number(cell)) continue;
      if ((is_target_name(cell) || expected_.contains(folded(cell))) && !recurs(row, column)) return true;
    }
    return counts_columns(cells(row));
  }

  /// A row without numbers is still data when it is all gaps, or labels beside at most one bad cell.
  [[nodiscard]] bool is_damaged_data(std::size_t row) const {
    std::size_t labels = 0;
    std::size_t others = 0;
    for (std::size_t column = 0; column < cells(row).size() && others < 2; ++column) {
      if (!is_missing(cells(row)[column])) ++(recurs(row, column) ? labels : others);
    }
    // In a table of categories alone, every cell of a data row comes again.
    const bool repeated_header =
        labels == cells(row).size() &&
        (has_number(grid_.cells_of(typical_)) || std::ranges::any_of(cells(row), is_target_name));
    return !repeated_header && (others == 0 || (others == 1 && labels > 0));
  }

  /// The first row of names, unless a blank line sets it apart from a later one.
  [[nodiscard]] std::optional<std::size_t> header_above(std::size_t body) const {
    std::optional<std::size_t> header;
    for (std::size_t row = 0; row < body; ++row) {
      const bool lacks_last_names =
          row + 1 == body && filled(cells(row)) > 1 && grid_.rows[row].count == typical_.count;
      if (has_number(cells(row)) || !(spans_table(row) || lacks_last_names)) continue;
      if (is_damaged_data(row)) break;
      header = row;
      if (!gap_follows(row)) break;
    }
    return header;
  }

  /// With no header to mark the table's start, only a row that cannot be data or names is skipped.
  [[nodiscard]] bool is_bare_title(std::size_t row) const {
    if (cells(row).front() == "#" || cells(row).front().starts_with("# ")) return true;
    return !spans_table(row) && (filled(cells(row)) == 1 || (gap_follows(row) && !has_number(cells(row))));
  }

  const Grid& grid_;
  Row typical_;
  std::unordered_set<std::string> expected_;
};

}  // namespace

Layout detect_layout(const Grid& grid, const std::vector<std::string>& expected_names) {
  return LayoutFinder(grid, expected_names).find();
}

}  // namespace swarmfit::data
