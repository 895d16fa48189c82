#include "src/data/tokenizer.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "src/data/cell.hpp"
#include "src/data/quick_number.hpp"

namespace swarmfit::data {
namespace {

bool is_line_break(char letter) { return letter == '\n' || letter == '\r'; }

constexpr std::size_t kWindow = 64;

static_assert(kWindow >= kCellMargin);

/// A bit for each byte of a window that may end a cell or call for care: the delimiter, a control character,
/// a space, a quote, or a byte beyond ASCII.
std::uint64_t find_stops(const char* window, char delimiter) {
  char flags[kWindow];
  for (std::size_t k = 0; k < kWindow; ++k)
    flags[k] = static_cast<char>(static_cast<int>(window[k] == delimiter) |
                                 static_cast<int>(static_cast<signed char>(window[k]) <= '"'));
  std::uint64_t stops = 0;
  // The product gathers the eight flags into its top byte.
  for (std::size_t k = 0; k < kWindow; k += 8)
    stops |= bytes_at<std::uint64_t>(flags + k) * 0x0102'0408'1020'4080 >> 56U << k;
  return stops;
}

class Tokenizer {
 public:
  Tokenizer(std::string_view text, char delimiter, std::size_t first_line, Grid& grid)
      : grid_(grid), delimiter_(delimiter), line_(first_line) {
    grid_.cells.clear();
    grid_.rows.clear();
    grid_.unclosed_quote_line = 0;
    // A final line break stops every scan, so that none has to look for the end.
    grid_.text.reserve(kCellMargin + text.size() + 1 + kWindow);
    grid_.text.assign(kCellMargin, '\n');
    grid_.text.insert(grid_.text.end(), text.begin(), text.end());
    grid_.text.insert(grid_.text.end(), 1 + kWindow, '\n');
    at_ = grid_.text.data() + kCellMargin;
    end_ = at_ + text.size() + 1;
    for (const unsigned char stop : {'\n', '\r', delimiter, delimiter == kAligned ? '\t' : delimiter}) {
      ends_cell_[stop] = true;
    }
  }

  void run() {
    while (at_ != end_) read_row();
  }

 private:
  [[nodiscard]] bool ends_cell(char letter) const { return ends_cell_[static_cast<unsigned char>(letter)]; }

  [[nodiscard]] char* after_blanks(char* at) const {
    while (*at == ' ' || (*at == '\t' && delimiter_ != '\t')) ++at;
    return at;
  }

  /// Takes the cells that need neither trimming nor unquoting, up to the first that may. Returns whether the
  /// row has ended.
  bool read_bare_cells() {
    if (delimiter_ == kAligned) return false;
    const char delimiter = delimiter_;
    char* start = at_;
    for (char* window = at_;; window += kWindow) {
      for (std::uint64_t stops = find_stops(window, delimiter); stops != 0; stops &= stops - 1) {
        char* const stop = window + std::countr_zero(stops);
        const char letter = *stop;
        if (letter != delimiter && !is_line_break(letter)) {
          at_ = start;
          return false;
        }
        grid_.cells.emplace_back(start, stop - start);
        start = stop + 1;
        if (letter == delimiter) continue;
        at_ = start;
        return true;
      }
    }
  }

  void read_row() {
    Row row{.first = grid_.cells.size(), .line = line_};
    for (bool ended = read_bare_cells(); !ended; ended = is_line_break(*at_++)) {
      at_ = after_blanks(at_);
      const std::string_view cell = *at_ == '"' ? read_quoted() : read_plain();
      grid_.cells.emplace_back(cell.data(), cell.size());
    }
    row.count = row.extent = grid_.cells.size() - row.first;
    while (row.extent > 0 && grid_.cells_of(row).back().empty()) --row.extent;
    if (at_ != end_ && at_[-1] == '\r' && *at_ == '\n') ++at_;
    ++line_;
    if (delimiter_ == kAligned) row.count = row.extent;
    if (row.extent > 0) grid_.rows.push_back(row);
  }

  std::string_view read_plain() {
    char* end = at_;
    while (!ends_cell(*end)) ++end;
    const std::string_view cell(std::exchange(at_, end), end);
    const auto visible = [](char letter) { return letter > ' ' && letter <= '~'; };
    return cell.empty() || (visible(cell.front()) && visible(cell.back())) ? cell : trimmed(cell);
  }

  std::string_view read_quoted() {
    char* const start = at_ + 1;
    char* close = std::find(start, end_, '"');
    while (close != end_ && close[1] == '"') close = std::find(close + 2, end_, '"');
    char* const next = close == end_ ? end_ : delimiter_ == kAligned ? close + 1 : after_blanks(close + 1);
    if (next == end_ || !ends_cell(*next)) {
      // On one line, as in `"Iris" data`, the quotes are just text. Across lines they would swallow rows.
      if (grid_.unclosed_quote_line == 0 && std::any_of(start, close, is_line_break)) {
        grid_.unclosed_quote_line = line_;
      }
      return read_plain();
    }
    char* written = start;
    for (const char* letter = start; letter != close; ++letter) {
      if (*letter == '"' || (*letter == '\r' && letter[1] == '\n')) ++letter;
      if (is_line_break(*letter)) ++line_;
      *written++ = *letter;
    }
    at_ = next;
    return trimmed({start, written});
  }

  Grid& grid_;
  char delimiter_;
  std::array<bool, 256> ends_cell_{};
  char* at_ = nullptr;
  char* end_ = nullptr;
  std::size_t line_;
};

/// How well a delimiter suits the text: first by the numbers that it yields, then by the cells.
std::pair<std::size_t, std::size_t> merit(std::string_view text, char delimiter) {
  Grid grid;
  tokenize(text, delimiter, 1, grid);
  std::size_t numbers = 0;
  std::size_t cells = 0;
  for (const Row& row : grid.rows) {
    if (row.count < 2) continue;
    cells += row.count;
    for (const std::string_view cell : grid.cells_of(row)) {
      // "1,5" must outweigh the two numbers that cutting it at the comma would give.
      if (const std::optional<Number> number = parse_number(cell)) numbers += number->mark == ',' ? 3 : 1;
    }
  }
  // Spaces also occur inside cells ("class 1"), so they must win by a wide margin.
  if (delimiter == kAligned) return {numbers, 0};
  return {2 * numbers, cells};
}

}  // namespace

void tokenize(std::string_view text, char delimiter, std::size_t first_line, Grid& grid) {
  Tokenizer(text, delimiter, first_line, grid).run();
}

char detect_delimiter(std::string_view text) {
  // Enough bytes to get past a preamble, and then some lines to get past a long header.
  constexpr std::size_t kSampleBytes = 8192;
  constexpr int kFurtherLines = 4;
  std::size_t end = kSampleBytes;
  for (int k = 0; k < kFurtherLines && end < text.size(); ++k) end = text.find_first_of("\r\n", end + 2);

  constexpr std::array kDelimiters{'\t', ';', ',', kAligned};
  std::array<std::pair<std::size_t, std::size_t>, kDelimiters.size()> merits;
  std::ranges::transform(kDelimiters, merits.begin(),
                         [&](char one) { return merit(text.substr(0, end), one); });
  return kDelimiters[std::ranges::max_element(merits) - merits.begin()];
}

}  // namespace swarmfit::data
