#include "swarmfit/inspect.hpp"

#include "src/study/table_problem.hpp"

namespace swarmfit {
namespace {

/// `cell(row)` is a number, a place among the categories, or NaN.
template <class Cell>
void summarise(Inspection::Column& column, std::size_t rows, Cell cell) {
  column.counts.resize(column.categories.size());
  double sum = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const double value = cell(row);
    if (std::isnan(value)) {
      ++column.missing;
    } else if (!column.counts.empty()) {
      ++column.counts[static_cast<std::size_t>(value)];
    } else {
      column.least = value > column.least ? column.least : value;
      column.most = value < column.most ? column.most : value;
      sum += value;
    }
  }
  if (!std::isnan(column.least)) column.mean = sum / static_cast<double>(rows - column.missing);
}

}  // namespace

Inspection inspect(const Section& problem) {
  const Dataset data = read_problem_data(problem);
  const Schema& schema = data.schema;
  Inspection found{data.rows, name_of(kTasks, schema.task), {}, schema.targets, data.notes};
  for (const std::string& name : schema.columns) found.columns.push_back({name});
  for (std::size_t k = 0; k < schema.features.size(); ++k) {
    Inspection::Column& column = found.columns[schema.features[k]];
    column.role = Inspection::Column::Role::feature;
    if (schema.categories.contains(k)) column.categories = schema.categories.at(k);
    summarise(column, data.rows, [&](std::size_t row) { return data.row(row)[k]; });
  }
  for (std::size_t k = 0; k < schema.targets.size(); ++k) {
    Inspection::Column& column = found.columns[schema.targets[k]];
    column.role = Inspection::Column::Role::target;
    column.categories = schema.classes;
    summarise(column, data.rows, [&](std::size_t row) { return data.labels.empty() ? data.values[row * schema.targets.size() + k] : data.labels[row]; });
  }
  return found;
}

}  // namespace swarmfit
