#include "src/report/results/csv_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "src/data/cell.hpp"
#include "src/report/words.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit::report {

std::string plain_name(std::string_view cell) {
  if (cell.starts_with('\'') && cell.find_first_of("=+-@\t\r") == 1) cell.remove_prefix(1);
  return std::string(data::trimmed(printable(cell)));
}

double number_in(std::string_view text) {
  double value = NAN;
  const char* end = std::to_address(text.end());
  return std::from_chars(std::to_address(text.begin()), end, value).ptr == end ? value : NAN;
}

CsvFile::CsvFile(const std::filesystem::path& file) : file_(file) {
  if (std::filesystem::is_regular_file(file)) stream_.open(file, std::ios::binary);
  if (!stream_.is_open() || !read_chunk() || grid_.rows.empty())
    throw InputError(file.filename().string() + " is absent, empty or unreadable");
  const auto names = grid_.cells_of(grid_.rows[next_row_++]);
  header_.assign(names.begin(), names.end());
  // A spreadsheet may have saved the file.
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  if (header_[0].starts_with(kByteOrderMark)) header_[0].erase(0, kByteOrderMark.size());
}

CsvFile::Column CsvFile::column(std::string_view name) const {
  return {static_cast<std::size_t>(std::ranges::find(header_, name) - header_.begin())};
}

CsvFile::Column CsvFile::required(std::string_view name) const {
  if (column(name).place == header_.size())
    throw InputError(file_.filename().string() + " has no column '" + std::string(name) + "'");
  return column(name);
}

bool CsvFile::read_chunk() {
  constexpr std::streamsize kChunk = 1 << 18;
  if (!stream_) return false;
  const std::size_t kept = unread_.size();
  unread_.resize(kept + kChunk);
  stream_.read(unread_.data() + kept, kChunk);
  unread_.resize(kept + stream_.gcount());
  std::string_view lines(unread_.data(), unread_.rfind('\n') + 1);
  data::tokenize(lines, ',', line_, grid_);
  if (stream_ && grid_.unclosed_quote_line != 0) {
    // A name with a line break may straddle the chunks. A stray quote further up is only a damaged row.
    const auto open = std::ranges::find_if(grid_.rows.rbegin(), grid_.rows.rend(), [&](const data::Row& row) {
      return row.line <= grid_.unclosed_quote_line;
    });
    std::size_t start = 0;
    for (std::size_t line = line_; line < open->line; ++line) start = lines.find('\n', start) + 1;
    if (lines.size() - start < kChunk / 2) {
      lines = lines.substr(0, start);
      data::tokenize(lines, ',', line_, grid_);
    }
  }
  line_ += std::ranges::count(lines, '\n');
  unread_.erase(0, lines.size());
  next_row_ = 0;
  return true;
}

bool CsvFile::next() {
  do {
    while (next_row_ < grid_.rows.size()) {
      row_ = grid_.rows[next_row_++];
      if (row_.count == header_.size()) return true;
      reject();
    }
  } while (read_chunk());
  if (!unread_.empty()) {
    // A last line without its end may have lost digits.
    unread_.clear();
    row_.line = line_;
    reject();
  }
  return false;
}

std::string_view CsvFile::text(Column column) const {
  return column.place < row_.count ? grid_.cells[row_.first + column.place] : "";
}

int CsvFile::ordinal(Column column) const {
  const double value = number(column);
  return value >= 1 && value <= 1e9 && value == std::floor(value) ? static_cast<int>(value) : 0;
}

void CsvFile::reject() {
  if (rejected_++ == 0) first_rejected_ = row_.line;
}

std::string CsvFile::fault() const {
  if (rejected_ == 0) return {};
  return printable(file_.filename().string()) + " is damaged: the report leaves out " +
         counted(rejected_, "line") + (rejected_ == 1 ? ", line " : ", the first being line ") +
         std::to_string(first_rejected_) + ".";
}

}  // namespace swarmfit::report
