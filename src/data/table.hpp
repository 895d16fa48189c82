#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "src/data/refusal.hpp"

namespace swarmfit::data {

/// A cell that is not a number.
struct Word {
  std::string text;
  bool missing;
};

struct Sighting {
  std::size_t row;
  std::string text;
};

/// What was learned of a column while it was read.
struct Column {
  bool nominal =
      false;  ///< The file declares it a category, so its cells are words even if they look like numbers.
  bool fractions = false;
  std::size_t texts = 0;
  std::size_t missing = 0;
  std::optional<Sighting> point, comma, too_large;  ///< The first number of each kind.
  /// Whole numbers that are written in another way than plain digits, since they may be labels.
  std::unordered_map<double, Sighting> spellings;
};

/// A rectangle of cells with at least one row, whatever the format of its file. Each cell takes one double:
/// its number, or a NaN whose low bits are a place in `words`.
struct Table {
  std::string source;
  std::vector<std::string> names;  ///< As in the header; empty strings where there is none.
  std::size_t header_line = 0;     ///< 0 without a header.
  char delimiter = 0;
  std::size_t first_row_cells = 0;  ///< With any empty ones at its end.
  bool has_decimal_comma = false;   ///< Some comma cannot be a thousands separator.
  std::vector<double> values;       ///< Row by row.
  std::vector<std::uint32_t> lines;
  std::vector<Column> columns;
  std::deque<Word> words;
  std::vector<std::string> notes;

  static double word_value(std::size_t place) { return std::bit_cast<double>(0x7FF8'0000'0000'0000 | place); }

  [[nodiscard]] bool named() const { return header_line > 0; }
  [[nodiscard]] std::size_t rows() const { return lines.size(); }
  [[nodiscard]] std::size_t width() const { return names.size(); }
  [[nodiscard]] std::string place(std::size_t row) const { return at_line(source, lines[row]); }

  /// NaN where the cell is not a number.
  [[nodiscard]] double at(std::size_t row, std::size_t column) const {
    return values[row * width() + column];
  }
  /// The same for equal cells.
  [[nodiscard]] std::uint64_t bits(std::size_t row, std::size_t column) const {
    return std::bit_cast<std::uint64_t>(at(row, column));
  }
  [[nodiscard]] bool lacks(std::size_t row, std::size_t column) const {
    return std::isnan(at(row, column)) && words[static_cast<std::uint32_t>(bits(row, column))].missing;
  }
  /// A fraction comes back in its shortest form.
  [[nodiscard]] std::string cell(std::size_t row, std::size_t column) const;

  /// Whether the column has text, and no more numbers than text. Missing cells count as neither.
  [[nodiscard]] bool is_text(std::size_t column) const {
    const Column& seen = columns[column];
    return seen.nominal || (seen.texts > 0 && 2 * seen.texts + seen.missing >= rows());
  }
  /// Whether all the numbers in the column are integers.
  [[nodiscard]] bool is_whole(std::size_t column) const { return !columns[column].fractions; }

  /// The name of each column, or "column 3" for one without.
  [[nodiscard]] std::vector<std::string> titles() const;
  /// "column 3 ('width')", for a message.
  [[nodiscard]] std::string describe(std::size_t column) const;
};

}  // namespace swarmfit::data
