#include "src/data/table_builder.hpp"

#include <algorithm>
#include <limits>

#include "kernels/aligned.hpp"
#include "src/data/cell.hpp"
#include "src/data/layout.hpp"
#include "src/data/quick_number.hpp"
#include "src/support/machine.hpp"

namespace swarmfit::data {
namespace {

constexpr std::size_t kMostRows = 1 << 30;
/// As many as there can be classes, and one to show that there are more.
constexpr std::size_t kMostSpellings = 1001;
constexpr char kNoUsualMark = '?';

/// Tabs get doubled to line columns up. That is certain only if the row has just enough cells without them.
void drop_doubled_tabs(Grid& grid, Row& row, std::size_t width) {
  const std::span cells = std::span(grid.cells).subspan(row.first, row.extent);
  if (cells.size() - std::ranges::count(cells, std::string_view()) != width) return;
  row.count = row.extent = cells.size() - std::ranges::remove(cells, std::string_view()).size();
}

std::string_view mend_of_ragged(std::span<const std::string_view> cells, std::size_t width) {
  if (cells.front().find("\u00A0\u00A0") != std::string_view::npos)
    return "no-break spaces do not separate cells, so replace them with plain ones";
  return cells.size() > width ? "remove the extra ones, or put quotes around a cell that holds the separator"
                              : "complete the row or delete it";
}

}  // namespace

TableBuilder::TableBuilder(const std::string& source, std::vector<std::string> expected_names, char delimiter)
    : table_{.source = source, .delimiter = delimiter},
      expected_names_(std::move(expected_names)),
      room_(usable_memory() / 2) {}

void TableBuilder::name_columns(std::vector<std::string> names, std::size_t line,
                                const std::vector<bool>& nominal) {
  if (names.size() > kMostColumns)
    refuse(table_.source, "the table has {} columns, and the limit is {}; check its line ends, or use fewer",
           names.size(), kMostColumns);
  table_.names = std::move(names);
  table_.header_line = line;
  table_.columns.resize(table_.width());
  usual_marks_.assign(table_.width(), kNoUsualMark);
  for (std::size_t k = 0; k < nominal.size(); ++k) table_.columns[k].nominal = nominal[k];
}

void TableBuilder::require_room(std::size_t rows) const {
  if (rows > kMostRows) refuse(table_.source, "the table has more than {} rows; use a sample", kMostRows);
  if (static_cast<double>(sizeof(double) * rows * table_.width()) > room_)
    refuse(table_.source, "{} rows of {} columns would take over half of the memory; use a sample", rows,
           table_.width());
}

void TableBuilder::reserve(std::size_t rows) {
  if (static_cast<double>(sizeof(double) * rows * table_.width()) > room_) return;
  table_.values.reserve(rows * table_.width());
  table_.lines.reserve(rows);
  prefer_huge_pages(table_.values.data(), sizeof(double) * table_.values.capacity());
}

double TableBuilder::word_of(std::string_view cell, Column& column) {
  constexpr double kOverheadBytes = 100;
  auto found = places_.find(cell);
  if (found == places_.end()) {
    const Word& word = table_.words.emplace_back(std::string(cell), is_missing(cell));
    found = places_.emplace(word.text, table_.words.size() - 1).first;
    room_ -= kOverheadBytes + static_cast<double>(cell.size());
  }
  ++(table_.words[found->second].missing ? column.missing : column.texts);
  return Table::word_value(found->second);
}

void TableBuilder::note_number(std::string_view cell, Number number, Column& column) {
  const auto sighting = [&] { return Sighting{rows(), std::string(cell)}; };
  if (number.mark == '.' && !column.point) column.point = sighting();
  if (number.mark == ',' && !column.comma) column.comma = sighting();
  if (number.mark == ',' && !table_.has_decimal_comma) table_.has_decimal_comma = !may_group_thousands(cell);
  if (std::abs(number.value) > std::numeric_limits<float>::max() && !column.too_large)
    column.too_large = sighting();
  column.fractions = column.fractions || number.value != std::floor(number.value);
  if (!column.fractions && column.spellings.size() < kMostSpellings &&
      !column.spellings.contains(number.value))
    column.spellings[number.value] = sighting();
}

double TableBuilder::read_cell(std::string_view cell, std::size_t place) {
  Column& column = table_.columns[place];
  const std::optional<Number> number = column.nominal ? std::nullopt : parse_number(cell);
  if (!number) return word_of(cell, column);
  if (number->plain) return number->value;
  note_number(cell, *number, column);
  if (column.fractions && (number->mark == '.' || (number->mark == ',' && table_.has_decimal_comma)))
    usual_marks_[place] = number->mark;
  return number->value;
}

double* TableBuilder::new_cells() {
  require_room(rows() + 1);
  table_.values.resize(table_.values.size() + table_.width());
  return &table_.values[rows() * table_.width()];
}

void TableBuilder::add_row(std::span<const std::string_view> cells, std::size_t line) {
  double* values = new_cells();
  // Only delimited text has margins around its cells.
  const bool margins = table_.delimiter != 0;
  const char* usual_marks = usual_marks_.data();
  for (std::size_t k = 0; k < cells.size(); ++k) {
    Number number;
    const bool usual =
        margins && parse_quickly(cells[k], number) && (number.plain || number.mark == usual_marks[k]);
    values[k] = usual ? number.value : read_cell(cells[k], k);
  }
  for (std::size_t k = cells.size(); k < table_.width(); ++k) values[k] = read_cell("", k);
  table_.lines.push_back(static_cast<std::uint32_t>(line));
}

void TableBuilder::add_bytes(std::string_view pixels, std::string_view label, std::size_t line) {
  const auto value_of = [](char byte) { return static_cast<double>(static_cast<unsigned char>(byte)); };
  double* last = std::ranges::transform(pixels, new_cells(), value_of).out;
  *last = label.empty() ? read_cell("", pixels.size()) : value_of(label.front());
  table_.lines.push_back(static_cast<std::uint32_t>(line));
}

std::size_t TableBuilder::read_layout(const Grid& grid) {
  const Layout layout = detect_layout(grid, expected_names_);
  const Row& top = grid.rows[layout.titles];
  if (layout.titles > 0) note(fmt::format("skipped the text above line {} as a title", top.line));
  std::vector<std::string> names;
  if (layout.header) names.assign(grid.cells_of(top).begin(), grid.cells_of(top).end());
  if (std::ranges::any_of(names, [](std::string_view name) { return parse_number(name).has_value(); }))
    note(fmt::format("took line {} as the header, though it holds numbers", top.line));
  names.resize(layout.width);
  name_columns(std::move(names), layout.header ? top.line : 0);
  return layout.titles + (layout.header ? 1 : 0);
}

void TableBuilder::add_grid(Grid& grid) {
  if (grid.rows.empty()) return;
  const std::size_t skipped = table_.names.empty() ? read_layout(grid) : 0;
  const std::size_t width = table_.width();
  for (Row& row : std::span(grid.rows).subspan(skipped)) {
    if (table_.delimiter == '\t' && row.extent > width) drop_doubled_tabs(grid, row, width);
    if (row.count < width || row.extent > width) {
      refuse(at_line(table_.source, row.line), "the row that starts with {} has {} cell{}, but {} {}; {}",
             shown(grid.cells[row.first]), row.extent, row.extent == 1 ? "" : "s",
             table_.named() ? "the header has" : "other rows have", width,
             mend_of_ragged(grid.cells_of(row), width));
    }
    if (rows() == 0) table_.first_row_cells = row.count;
    add_row(grid.cells_of(row), row.line);
  }
}

Table TableBuilder::finish() && {
  const auto only_separators = [](const Word& word) {
    return word.text.find_first_not_of(",; \t") == std::string::npos;
  };
  const bool blank_names = std::ranges::all_of(
      table_.names, [&](const std::string& name) { return only_separators({name, false}); });
  if (rows() == 0 && blank_names)
    refuse(table_.source, "the file is empty; give a table with one row for each sample");
  if (rows() == 0)
    refuse(at_line(table_.source, table_.header_line), "there is a header but no data; add rows below it");
  return std::move(table_);
}

}  // namespace swarmfit::data
