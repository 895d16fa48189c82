#include "src/support/names.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <numeric>

namespace swarmfit {
namespace {

/// Swapping two neighbours counts as one edit, since that is the commonest slip.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::vector<std::size_t>> edits(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  std::iota(edits[0].begin(), edits[0].end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    edits[i][0] = i;
    for (std::size_t k = 1; k <= to.size(); ++k) {
      const std::size_t replace = edits[i - 1][k - 1] + (from[i - 1] == to[k - 1] ? 0 : 1);
      edits[i][k] = std::min({replace, edits[i - 1][k] + 1, edits[i][k - 1] + 1});
      if (i > 1 && k > 1 && from[i - 1] == to[k - 2] && from[i - 2] == to[k - 1]) {
        edits[i][k] = std::min(edits[i][k], edits[i - 2][k - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

bool is_control(unsigned char letter) { return letter < ' '; }

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string stem_of(const std::string& path) {
  const std::filesystem::path file(path);
  return path == "-" ? "stdin" : (file.extension() == ".gz" ? file.stem() : file).stem().string();
}

bool has_control_character(std::string_view text) { return std::ranges::any_of(text, is_control); }

std::string printable(std::string text) {
  std::ranges::replace_if(text, is_control, ' ');
  return text;
}

std::string counted(std::uint64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& names) {
  constexpr std::size_t kMostShown = 40;
  std::string text;
  for (std::size_t k = 0; k < std::min(names.size(), kMostShown); ++k) text += (k > 0 ? ", " : "") + names[k];
  return names.size() > kMostShown ? text + ", ..." : text;
}

std::string suggestion(std::string_view unknown, const std::vector<std::string>& known) {
  constexpr std::size_t kLongestCompared = 64;
  const std::string typed = lower_case(unknown.substr(0, kLongestCompared));
  const std::string* nearest = nullptr;
  std::size_t least = 2 + (typed.size() + 1) / 3;
  for (const std::string& name : known) {
    const std::size_t distance = edit_distance(typed, lower_case(name.substr(0, kLongestCompared)));
    if (distance < std::min(least, name.size())) {
      least = distance;
      nearest = &name;
    }
  }
  return nearest != nullptr ? "did you mean '" + *nearest + "'?" : "use one of: " + listed(known);
}

}  // namespace swarmfit
