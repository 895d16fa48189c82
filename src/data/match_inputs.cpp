// A model's inputs, from a table that it is to predict.
#include <algorithm>
#include <numeric>

#include "src/data/cell.hpp"
#include "src/data/column_finder.hpp"
#include "src/data/formats.hpp"
#include "src/data/gather.hpp"
#include "src/support/names.hpp"

namespace swarmfit {
namespace {

using data::refuse;
using data::Table;

std::vector<std::size_t> features_by_name(const Table& table, const Schema& schema) {
  // The training header again: even names that repeat are no puzzle then.
  if (table.titles() == schema.columns) return schema.features;
  const data::ColumnFinder finder(table);
  std::vector<std::size_t> columns;
  std::vector<bool> taken(table.width());
  for (const std::size_t feature : schema.features) {
    const std::string& name = schema.columns[feature];
    const std::optional<std::size_t> column = finder.find(name);
    if (!column || taken[*column]) {
      refuse(data::at_line(table.source, table.header_line),
             "the model's input {} is not among the columns ({}); add it or correct the header",
             data::shown(name), listed(table.titles()));
    }
    taken[*column] = true;
    columns.push_back(*column);
  }
  return columns;
}

/// Whether every line reads as well as one number with a decimal comma.
bool may_be_decimal_commas(const Table& table) {
  if (table.named() || table.delimiter != ',' || table.width() != 2) return false;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!data::parse_number(fmt::format("{}.{}", table.cell(row, 0), table.cell(row, 1)))) return false;
  }
  return true;
}

std::vector<std::size_t> features_by_position(const Table& table, const Schema& schema) {
  if (schema.features.size() == 1 && may_be_decimal_commas(table)) {
    refuse(table.place(0),
           "'{},{}' may be one number with a decimal comma, or two columns; add a header line that calls the "
           "input {}",
           table.cell(0, 0), table.cell(0, 1), data::shown(schema.columns[schema.features.front()]));
  }
  const std::size_t all = schema.columns.size();
  std::vector<std::size_t> columns = schema.features;
  if (table.width() == all) return columns;
  if (table.first_row_cells == all && columns.back() >= table.width()) {
    refuse(table.place(0),
           "column {} is empty, and may be a missing input; fill it in or remove the last separator",
           columns.back() + 1);
  }
  if (table.width() == all - schema.targets.size()) {
    for (std::size_t& column : columns) {
      column -=
          std::ranges::count_if(schema.targets, [column](std::size_t target) { return target < column; });
    }
  } else if (table.width() == columns.size()) {
    std::iota(columns.begin(), columns.end(), 0);
  } else {
    refuse(table.place(0),
           "the number of columns is {}; give the model's {} inputs, or all {} training columns",
           table.width(), columns.size(), all);
  }
  return columns;
}

/// A first row without numbers passes for a header, and would get no prediction.
void require_true_header(const Table& table, const std::vector<std::size_t>& columns, const Schema& schema) {
  for (const auto& [feature, known] : schema.categories) {
    const std::string& name = table.names[columns[feature]];
    if (std::ranges::count(known, data::folded(name), data::folded) == 0) continue;
    refuse(data::at_line(table.source, table.header_line),
           "this line may be a header, or data, as {} is a category; "
           "give the table a header of other names",
           data::shown(name));
  }
}

/// Says how many cells the model has to do without.
void note_gaps(const Table& table, const std::vector<std::size_t>& columns, const Schema& trained,
               Dataset& data) {
  for (const std::size_t column : columns) {
    const std::size_t missing = table.columns[column].missing;
    data.missing += missing;
    if (missing > 0)
      data.notes.push_back(
          fmt::format("{} is missing in {} of the rows, and is filled in", table.describe(column), missing));
  }
  for (const auto& [feature, known] : trained.categories) {
    const std::vector<std::string>& all = data.schema.categories.at(feature);
    if (all.size() == known.size()) continue;
    data.notes.push_back(fmt::format(
        "{} has categories that training did not see, such as {}; they count as none of the known ones",
        table.describe(columns[feature]), data::shown(all[known.size()])));
  }
}

}  // namespace

Dataset load_inputs(const data::Source& source, const Schema& schema) {
  Table table = data::read_table(source, schema.columns);
  const std::vector<std::size_t> columns =
      table.named() && schema.named ? features_by_name(table, schema) : features_by_position(table, schema);
  if (table.named() && !schema.named) require_true_header(table, columns, schema);
  data::require_numbers(table, schema.numeric(columns), "");
  std::vector<std::uint32_t> rows(table.rows());
  std::iota(rows.begin(), rows.end(), 0);
  Dataset data{.schema = schema, .rows = rows.size(), .notes = table.notes};
  data.inputs = data::take_inputs(table, columns, rows, data.schema, data.notes);
  note_gaps(table, columns, schema, data);
  return data;
}

}  // namespace swarmfit
