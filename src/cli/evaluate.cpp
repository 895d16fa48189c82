#include "src/cli/evaluate.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <cmath>
#include <system_error>

#include "swarmfit/error.hpp"

namespace swarmfit::cli {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool separates(char letter) { return letter == ' ' || letter == ',' || letter == '\t' || letter == '\r'; }

/// Adds the line's point, if it has one. Returns what is wrong with it.
std::string read_point(std::string_view line, std::size_t dim, std::vector<double>& points) {
  const std::size_t before = points.size();
  const char* const end = line.data() + line.size();
  for (const char* at = line.data(); (at = std::find_if_not(at, end, separates)) != end;) {
    const char* digits = at + (*at == '+' ? 1 : 0);
    const auto [after, status] = std::from_chars(digits, end, points.emplace_back());
    if (status != std::errc{} || (after != end && !separates(*after)) || !std::isfinite(points.back())) {
      const std::string_view word(at, std::find_if(at, end, separates));
      return fmt::format("'{}' is not a finite number; split the coordinates by spaces or commas",
                         word.substr(0, 40));
    }
    at = after;
  }
  const std::size_t count = points.size() - before;
  if (count == 0 || count == dim) return {};
  return fmt::format("the point has {} coordinates, and the dimension is {}; mend it, or set --dim", count,
                     dim);
}

}  // namespace

void evaluate_input(const BenchmarkFunction& function) {
  const std::size_t dim = function.dim();
  const std::size_t longest = (1 << 16) + 100 * dim;
  std::vector<char> buffer(longest);
  std::size_t held = 0;
  std::int64_t line_number = 0;
  for (ssize_t got = 1; got > 0;) {
    if (held == longest)
      throw InputError(
          fmt::format("line {}: this is too long for one point; give each point a line", line_number + 1));
    got = read(STDIN_FILENO, buffer.data() + held, longest - held);
    if (got < 0) throw std::system_error(errno, std::generic_category(), "cannot read the input");
    std::string_view text(buffer.data(), held + got);
    std::vector<double> points;
    while (!text.empty() && (got == 0 || text.find('\n') != std::string_view::npos)) {
      std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      if (++line_number == 1 && line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
      if (const std::string fault = read_point(line, dim, points); !fault.empty())
        throw InputError(fmt::format("line {}: {}", line_number, fault));
    }
    for (const double value : function(points)) fmt::print("{:.17g}\n", value);
    std::fflush(stdout);
    held = text.size();
    std::char_traits<char>::move(buffer.data(), text.data(), held);
  }
}

}  // namespace swarmfit::cli
