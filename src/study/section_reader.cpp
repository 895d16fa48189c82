#include "src/study/section_reader.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "src/study/keys.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

const char* where_to_put(const StudyKey& key) {
  if (key.place == StudyKey::Place::top) return "to the top of the file, above the first table";
  return key.place == StudyKey::Place::slurm ? "under [slurm]" : "under [[problem]]";
}

}  // namespace

SectionReader::SectionReader(const Section& section, const std::vector<std::string>& known)
    : section_(section) {
  for (const auto& [name, setting] : section.settings) {
    const StudyKey* key = find_key(name);
    if (std::ranges::count(known, name) > 0) {
      if (key != nullptr && has(key->rival))
        refuse(name, fmt::format("give '{}' or '{}', not both", name, key->rival));
    } else if (key == nullptr) {
      refuse(name, fmt::format("unknown key '{}'; {}", name, suggestion(name, known)));
    } else if (key->place == StudyKey::Place::table && has("function")) {
      refuse(name,
             fmt::format("'{}' is for a table, and this problem is a function; remove one of them", name));
    } else if (key->place == StudyKey::Place::function && has("data")) {
      refuse(name,
             fmt::format("'{}' is for a function, and this problem is a table; remove one of them", name));
    } else {
      refuse(name, fmt::format("'{}' does not belong here; move it {}", name, where_to_put(*key)));
    }
  }
}

const std::string& SectionReader::origin(std::string_view key) const {
  return has(key) ? section_.settings.find(key)->second.origin : section_.origin;
}

void SectionReader::refuse(std::string_view key, const std::string& message) const {
  throw InputError(origin(key).empty() ? message : origin(key) + ": " + message);
}

std::vector<std::string> SectionReader::list(std::string_view key) const {
  return has(key) ? section_.settings.find(key)->second.values : split_list(find_key(key)->standard);
}

std::string SectionReader::text(std::string_view key) const {
  const std::vector<std::string> values = list(key);
  if (values.size() != 1 || values.front().empty()) refuse(key, fmt::format("give '{}' one value", key));
  return values.front();
}

double SectionReader::parse(std::string_view key, const std::string& text, double least, double most,
                            bool whole) const {
  double value = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (status != std::errc{} || end != text.data() + text.size() || std::isnan(value) || value < least ||
      value > most || (whole && value != std::floor(value))) {
    refuse(key, fmt::format("'{}' cannot be {}; use a {}number from {} to {}", key, text,
                            whole ? "whole " : "", least, most));
  }
  return value;
}

std::vector<double> SectionReader::numbers(std::string_view key, double least, double most,
                                           bool whole) const {
  std::vector<double> values;
  for (const std::string& item : list(key)) values.push_back(parse(key, item, least, most, whole));
  return values;
}

std::vector<double> SectionReader::interval(std::string_view key) const {
  constexpr double kWidest = 1e15;
  std::vector<double> ends = numbers(key, -kWidest, kWidest, false);
  if (ends.size() != 2 || ends[1] - ends[0] < 1e-6 * std::max(1e-15, std::abs(ends[0])))
    refuse(key, fmt::format("give '{}' a lower number and then a higher one, such as -10 and 10", key));
  return ends;
}

double SectionReader::number(std::string_view key, double least, double most, bool whole) const {
  return parse(key, text(key), least, most, whole);
}

std::size_t SectionReader::place_among(std::string_view key, const std::vector<std::string>& names) const {
  const std::string name = text(key);
  const auto found = std::ranges::find(names, lower_case(name));
  if (found == names.end())
    refuse(key, fmt::format("unknown {} '{}'; {}", key, name, suggestion(name, names)));
  return found - names.begin();
}

}  // namespace swarmfit
