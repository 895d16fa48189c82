#include "src/cli/evaluate.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <system_error>

#include "swarmfit/error.hpp"

namespace swarmfit::cli {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool separates(char letter) { return letter == ' ' || letter == ',' || letter == '\t' || letter == '\r'; }

std::optional<double> number_of(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  double value = NAN;
  const char* end = std::from_chars(word.data(), word.data() + word.size(), value).ptr;
  return end == word.data() + word.size() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// Adds the line's point, if it has one. Returns what is wrong with it.
std::string read_point(std::string_view line, std::size_t dim, std::vector<double>& points) {
  const std::size_t before = points.size();
  const char* const end = line.data() + line.size();
  const char* previous = line.data();
  for (const char* at = line.data(); (at = std::find_if_not(at, end, separates)) != end;) {
    if (std::count(previous, at, ',') > (points.size() > before ? 1 : 0))
      return "a coordinate is empty; fill it in";
    const char* after = std::find_if(at, end, separates);
    const std::optional<double> value = number_of({at, after});
    if (!value)
      return fmt::format("'{}' is not a number that float64 holds; split the coordinates by spaces or commas",
                         std::string_view(at, after).substr(0, 40));
    points.push_back(*value);
    previous = at = after;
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
    std::string fault;
    while (fault.empty() && !text.empty() && (got == 0 || text.find('\n') != std::string_view::npos)) {
      std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      if (++line_number == 1 && line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
      const std::size_t whole = points.size();
      fault = read_point(line, dim, points);
      if (!fault.empty()) points.resize(whole);
    }
    for (const double value : function(points)) fmt::print("{:.17g}\n", value);
    std::fflush(stdout);
    if (!fault.empty()) throw InputError(fmt::format("line {}: {}", line_number, fault));
    held = text.size();
    std::memmove(buffer.data(), text.begin(), held);
  }
}

}  // namespace swarmfit::cli
