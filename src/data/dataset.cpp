#include "src/data/dataset.hpp"

#include <algorithm>
#include <array>

#include "src/data/cell.hpp"
#include "src/data/formats.hpp"
#include "src/data/gather.hpp"
#include "src/data/labels.hpp"
#include "src/data/roles.hpp"

namespace swarmfit {
namespace {

using data::refuse;
using data::Table;

constexpr std::size_t kMostCategories = 1000;

std::vector<std::uint32_t> rows_with_targets(const Table& table, Dataset& dataset) {
  std::vector<std::size_t> gappy = dataset.schema.targets;
  std::erase_if(gappy, [&](std::size_t column) { return table.columns[column].missing == 0; });
  std::vector<std::uint32_t> rows;
  rows.reserve(table.rows());
  std::size_t first_line = 0;
  for (std::uint32_t row = 0; row < table.rows(); ++row) {
    if (std::ranges::none_of(gappy, [&](std::size_t column) { return table.lacks(row, column); })) {
      rows.push_back(row);
    } else if (first_line == 0) {
      first_line = table.lines[row];
    }
  }
  if (rows.size() < 2)
    refuse(table.source, "{} is missing in all rows{}; choose another --target",
           table.describe(gappy.front()), rows.empty() ? "" : " but 1");
  if (const std::size_t lost = table.rows() - rows.size(); lost > 0)
    dataset.notes.push_back(fmt::format("left out {} row{} without a target, from line {}", lost,
                                        lost == 1 ? "" : "s", first_line));
  return rows;
}

/// Beside a category or an identifier, a spreadsheet's last row of sums would pass for a sample.
void refuse_totals(const Table& table, std::span<const std::uint32_t> rows, const Schema& schema) {
  constexpr auto kWords = std::to_array<std::string_view>({"total", "totals", "grand total", "sum"});
  const std::size_t last = rows.back();
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (!std::isnan(table.at(last, column)) || std::ranges::count(schema.targets, column) > 0) continue;
    const std::string cell = table.cell(last, column);
    if (std::ranges::count(kWords,
                           data::folded(cell.ends_with(':') ? cell.substr(0, cell.size() - 1) : cell)) == 0)
      continue;
    const auto same = [&](std::size_t row) { return table.bits(row, column) == table.bits(last, column); };
    if (std::ranges::count_if(rows, same) == 1)
      refuse(table.place(last),
             "{} in {} looks like a row of totals; delete it, or if it is a sample, move it up",
             data::shown(cell), table.describe(column));
  }
}

void read_values(const Table& table, std::span<const std::uint32_t> rows, Dataset& dataset) {
  data::require_numbers(table, dataset.schema.targets, ", or check --target and --task");
  dataset.values.reserve(rows.size() * dataset.schema.targets.size());
  for (const std::size_t row : rows) {
    for (const std::size_t column : dataset.schema.targets) dataset.values.push_back(table.at(row, column));
  }
}

void note_inputs(const Table& table, Dataset& dataset) {
  const Schema& schema = dataset.schema;
  for (const auto& [feature, names] : schema.categories) {
    if (names.size() > kMostCategories)
      refuse(table.source, "{} has more than {} categories; leave it out with --ignore",
             table.describe(schema.features[feature]), kMostCategories);
  }
  if (const std::size_t count = schema.categories.size(); count > 0)
    dataset.notes.push_back(fmt::format("{} of the {} features {} categories; 'swarmfit inspect' lists them",
                                        count, schema.features.size(), count == 1 ? "has" : "have"));
  if (dataset.missing > 0)
    dataset.notes.push_back(
        fmt::format("missing cells: {}, which are filled in from the training rows", dataset.missing));
}

}  // namespace

std::vector<std::size_t> Schema::numeric(const std::vector<std::size_t>& places) const {
  std::vector<std::size_t> some;
  for (std::size_t feature = 0; feature < places.size(); ++feature) {
    if (!categories.contains(feature)) some.push_back(places[feature]);
  }
  return some;
}

Dataset load_dataset(const DataRequest& request) {
  Table table = data::read_table({request.source, request.source_origin, request.encoding}, request.targets);
  if (table.rows() < 2)
    refuse(table.place(0), "this is the only row of data; training needs at least 2 rows");
  Dataset dataset{.notes = table.notes};
  Schema& schema = dataset.schema = data::assign_roles(table, request, dataset.notes);
  const std::vector<std::uint32_t> rows = rows_with_targets(table, dataset);
  dataset.rows = rows.size();
  refuse_totals(table, rows, schema);

  std::vector<std::size_t> numeric = schema.numeric(schema.features);
  data::require_numbers(table, numeric, ", or name the column in --ignore or --categorical");
  schema.task == Task::classification ? data::read_labels(table, rows, dataset)
                                      : read_values(table, rows, dataset);
  // The inputs and the targets must agree on their decimal mark.
  std::ranges::copy_if(schema.targets, std::back_inserter(numeric),
                       [&](std::size_t column) { return !table.is_text(column); });
  data::require_numbers(table, numeric, "");

  dataset.inputs = data::take_inputs(table, schema.features, rows, schema, dataset.notes);
  if (std::ranges::any_of(schema.features,
                          [&](std::size_t column) { return table.columns[column].missing > 0; }))
    dataset.missing = std::ranges::count_if(dataset.inputs, [](double cell) { return std::isnan(cell); });
  note_inputs(table, dataset);
  return dataset;
}

}  // namespace swarmfit
