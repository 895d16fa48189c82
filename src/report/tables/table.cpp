#include "src/report/tables/table.hpp"

#include <algorithm>

#include "src/report/words.hpp"

namespace swarmfit::report {

void Table::prune() {
  std::erase_if(groups, [](const RowGroup& group) { return group.rows.empty(); });
  for (auto k = std::ssize(columns) - 1; k >= 0; --k) {
    const auto has_number = [&](const RowGroup& group) {
      return std::ranges::any_of(group.rows, [&](const auto& row) { return !std::isnan(row[k].value); });
    };
    if (columns[k].style == Column::Style::text || std::ranges::any_of(groups, has_number)) continue;
    columns.erase(columns.begin() + k);
    for (RowGroup& group : groups) {
      for (std::vector<Cell>& row : group.rows) row.erase(row.begin() + k);
    }
  }
}

Table Table::part(const std::string& problem) const {
  Table table{name, caption, columns};
  for (const RowGroup& group : groups) {
    if (group.problem != problem) continue;
    table.groups.push_back({.rows = group.rows});
    if (!group.measure.empty()) table.caption = capitalised(group.measure) + ". " + caption;
  }
  table.prune();
  return table;
}

}  // namespace swarmfit::report
