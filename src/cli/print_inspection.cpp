#include <fmt/core.h>

#include "src/cli/print.hpp"
#include "src/cli/text_table.hpp"
#include "src/support/json.hpp"
#include "src/support/names.hpp"

namespace swarmfit::cli {
namespace {

using Column = Inspection::Column;

std::string contents(const Column& column) {
  if (!std::isnan(column.mean))
    return fmt::format("{:.6g} to {:.6g}, mean {:.6g}", column.least, column.most, column.mean);
  std::vector<std::string> counted;
  counted.reserve(column.counts.size());
  for (std::size_t k = 0; k < column.counts.size(); ++k)
    counted.push_back(fmt::format("{} ({})", column.categories[k], column.counts[k]));
  return listed(counted);
}

}  // namespace

void print_inspection(const Inspection& table) {
  constexpr const char* kRoles[] = {"feature", "target", "left out"};
  std::vector<TextRow> rows{{"column", "name", "role", "missing", "holds"}};
  for (const Column& column : table.columns) {
    rows.push_back({std::to_string(rows.size()), column.name, kRoles[static_cast<int>(column.role)],
                    column.missing > 0 ? std::to_string(column.missing) : "", contents(column)});
  }
  fmt::print("{} rows, for {}\n\n{}", table.rows, table.task, text_table(rows, rows.front().size()));
}

void print_inspection_json(const Inspection& table) {
  Json json{{"rows", table.rows}, {"task", table.task}};
  for (const char* key : {"features", "ignored", "targets", "classes", "target_means"})
    json[key] = Json::array();
  json["categories"] = Json::object();
  std::size_t missing = 0;
  for (const Column& column : table.columns) {
    missing += column.missing;
    if (column.role == Column::Role::target) continue;
    json[column.role == Column::Role::feature ? "features" : "ignored"].push_back(column.name);
    if (!column.categories.empty()) json["categories"][column.name] = column.categories;
  }
  for (const std::size_t place : table.targets) {
    const Column& target = table.columns[place];
    json["targets"].push_back(target.name);
    json["classes"] = target.categories;
    if (target.categories.empty()) json["target_means"].push_back(target.mean);
  }
  json["missing"] = missing;
  json["notes"] = table.notes;
  fmt::print("{}", json_text(json));
}

}  // namespace swarmfit::cli
