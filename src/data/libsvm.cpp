// LIBSVM's sparse text: a label, and then INDEX:VALUE for each input that is not 0.
#include <charconv>

#include "src/data/formats.hpp"
#include "src/data/lines.hpp"
#include "src/data/table_builder.hpp"

namespace swarmfit::data {
namespace {

struct SparseRow {
  std::string_view label;
  std::vector<std::pair<std::size_t, std::string_view>> entries;

  /// Returns the first word that does not belong, or nothing.
  std::string_view read(std::string_view line) {
    label = {};
    entries.clear();
    for (line = trimmed(line.substr(0, line.find('#'))); !line.empty();) {
      const std::string_view word = line.substr(0, line.find_first_of(" \t"));
      line = trimmed(line.substr(word.size()));
      const std::size_t colon = word.find(':');
      if (colon == std::string_view::npos && label.empty() && entries.empty() && parse_number(word)) {
        label = word;
        continue;
      }
      const std::optional<std::size_t> index = index_of(word.substr(0, colon));
      if (colon == std::string_view::npos || !index || !parse_number(word.substr(colon + 1)) ||
          (!entries.empty() && *index <= entries.back().first))
        return word;
      entries.emplace_back(*index, word.substr(colon + 1));
    }
    return {};
  }

  static std::optional<std::size_t> index_of(std::string_view digits) {
    std::uint32_t index = 0;
    const auto [end, status] = std::from_chars(digits.begin(), digits.end(), index);
    return status == std::errc{} && end == digits.end() ? std::optional(index) : std::nullopt;
  }
};

}  // namespace

bool is_libsvm(std::string_view start) {
  // A first line of zeros alone has only its label.
  Lines lines(start, '#');
  SparseRow row;
  while (lines.next() && row.read(lines.text).empty()) {
    if (!row.entries.empty()) return true;
  }
  return false;
}

Table read_libsvm(std::string_view text, const std::string& source, const Names& expected) {
  std::size_t least = 1;
  std::size_t most = 0;
  const auto include = [&](std::size_t index) {
    least = std::min(least, index);
    most = std::max(most, index);
  };
  // A model's last inputs may be 0 in every row of this file.
  for (const std::string& name : expected)
    include(expected.back() == "label" ? SparseRow::index_of(name).value_or(1) : 1);
  SparseRow row;
  std::size_t rows = 0;
  for (Lines lines(text, '#'); lines.next(); ++rows) {
    const std::string_view stray = row.read(lines.text);
    if (!stray.empty())
      refuse(at_line(source, lines.number), "{} is not INDEX:VALUE with a rising index; correct it",
             shown(stray));
    for (const auto& entry : row.entries) include(entry.first);
    if (most >= kMostColumns)
      refuse(at_line(source, lines.number), "the index {} is past the limit of {} columns; use fewer", most,
             kMostColumns);
  }

  Names names;
  for (std::size_t index = least; index <= most; ++index) names.push_back(std::to_string(index));
  names.emplace_back("label");
  TableBuilder builder(source, {});
  builder.name_columns(names, 1);
  builder.require_room(rows);
  builder.reserve(rows);
  std::vector<std::string_view> cells;
  for (Lines lines(text, '#'); lines.next();) {
    row.read(lines.text);
    cells.assign(names.size(), "0");
    for (const auto& [index, value] : row.entries) cells[index - least] = value;
    cells.back() = row.label;
    builder.add_row(cells, lines.number);
  }
  return std::move(builder).finish();
}

}  // namespace swarmfit::data
