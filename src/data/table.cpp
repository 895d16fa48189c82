#include "src/data/table.hpp"

#include "src/data/cell.hpp"

namespace swarmfit::data {

std::string Table::cell(std::size_t row, std::size_t column) const {
  const double value = at(row, column);
  if (std::isnan(value)) return words[static_cast<std::uint32_t>(bits(row, column))].text;
  const Column& seen = columns[column];
  for (const std::optional<Sighting>* first : {&seen.point, &seen.comma, &seen.too_large}) {
    if (*first && (*first)->row == row) return (*first)->text;
  }
  const auto spelling = seen.spellings.find(value);
  return spelling != seen.spellings.end() && spelling->second.row <= row ? spelling->second.text
                                                                         : fmt::format("{}", value);
}

std::vector<std::string> Table::titles() const {
  std::vector<std::string> all = names;
  for (std::size_t column = 0; column < width(); ++column) {
    if (all[column].empty()) all[column] = describe(column);
  }
  return all;
}

std::string Table::describe(std::size_t column) const {
  if (names[column].empty()) return fmt::format("column {}", column + 1);
  return fmt::format("column {} ({})", column + 1, shown(names[column]));
}

}  // namespace swarmfit::data
