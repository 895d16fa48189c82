#pragma once

#include <span>

#include "src/data/cell.hpp"
#include "src/data/table.hpp"
#include "src/data/tokenizer.hpp"

namespace swarmfit::data {

inline constexpr std::size_t kMostColumns = 100'000;

/// Takes the rows that a reader finds, and keeps only their numbers and their distinct words. Throws
/// InputError.
class TableBuilder {
 public:
  /// `expected_names` help to recognise a header that looks like data.
  TableBuilder(const std::string& source, std::vector<std::string> expected_names, char delimiter = 0);

  /// For a format that declares its columns. Rows then come one by one, and cells that they lack are empty.
  void name_columns(std::vector<std::string> names, std::size_t line, const std::vector<bool>& nominal = {});
  void add_row(std::span<const std::string_view> cells, std::size_t line);
  /// A row of small integers, as an image has, and its label if it has one.
  void add_bytes(std::string_view pixels, std::string_view label, std::size_t line);

  /// For one that does not. The first grid with a row shows where any titles and the header are.
  void add_grid(Grid& grid);

  /// Refuses a table of that many rows if it is too large.
  void require_room(std::size_t rows) const;
  void reserve(std::size_t rows);
  [[nodiscard]] std::size_t rows() const { return table_.rows(); }
  void note(std::string text) { table_.notes.push_back(std::move(text)); }

  Table finish() &&;

 private:
  /// Returns the cells of a new last row. It counts once its line is added.
  double* new_cells();
  /// Returns how many of the grid's rows are not data.
  std::size_t read_layout(const Grid& grid);
  void note_number(std::string_view cell, Number number, Column& column);
  /// The cell's value. What else it shows is noted.
  double read_cell(std::string_view cell, std::size_t place);
  double word_of(std::string_view cell, Column& column);

  Table table_;
  std::vector<std::string> expected_names_;
  std::unordered_map<std::string_view, std::size_t> places_;
  /// For each column, the decimal mark of numbers that can show nothing new about it, or else kNoUsualMark.
  std::vector<char> usual_marks_;
  double room_;  ///< In bytes, less what the words take.
};

}  // namespace swarmfit::data
