#pragma once

#include <filesystem>
#include <fstream>

#include "src/data/tokenizer.hpp"

namespace swarmfit::report {

/// A name as it is compared and shown: printable, and without the apostrophe that shields it in a CSV file.
std::string plain_name(std::string_view cell);

/// NaN for anything but a number.
double number_in(std::string_view text);

/// Reads a result file row by row, in bounded memory. It skips and counts the damaged rows.
class CsvFile {
 public:
  /// A column that the file lacks has empty cells.
  struct Column {
    std::size_t place;
  };

  /// Throws InputError.
  explicit CsvFile(const std::filesystem::path& file);

  [[nodiscard]] Column column(std::string_view name) const;
  /// Throws InputError if the file lacks it.
  [[nodiscard]] Column required(std::string_view name) const;

  /// Moves to the next row. False at the end.
  bool next();
  [[nodiscard]] std::string_view text(Column column) const;
  [[nodiscard]] double number(Column column) const { return number_in(text(column)); }
  /// A whole number from 1, or else 0.
  [[nodiscard]] int ordinal(Column column) const;
  /// Counts this row as damaged.
  void reject();

  /// A sentence on the damaged rows; empty if there were none.
  [[nodiscard]] std::string fault() const;

 private:
  bool read_chunk();

  std::filesystem::path file_;
  std::ifstream stream_;
  std::string unread_;
  std::size_t line_ = 1;
  data::Grid grid_;
  std::size_t next_row_ = 0;
  data::Row row_;
  std::vector<std::string> header_;
  std::size_t rejected_ = 0;
  std::size_t first_rejected_ = 0;
};

}  // namespace swarmfit::report
