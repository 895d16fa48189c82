#include "swarmfit/inspect.hpp"

#include "src/study/table_problem.hpp"

namespace swarmfit {
namespace {

/// `cell` is a number, a place among the categories, or NaN. `mean` holds the sum.
void take_in(Inspection::Column& column, double cell) {
  if (std::isnan(cell)) {
    ++column.missing;
  } else if (!column.counts.empty()) {
    ++column.counts[static_cast<std::size_t>(cell)];
  } else {
    column.least = std::min(column.least, cell);
    column.most = std::max(column.most, cell);
    column.mean += cell;
  }
}

}  // namespace

Inspection inspect(const Section& problem) {
  const Dataset data = read_problem_data(problem);
  const Schema& schema = data.schema;
  Inspection found{data.rows, name_of(kTasks, schema.task), {}, schema.targets, data.notes};
  for (const std::string& name : schema.columns) found.columns.push_back({name});
  std::vector<Inspection::Column*> used;
  const auto use = [&](std::size_t place, Inspection::Column::Role role,
                       const std::vector<std::string>& categories) {
    Inspection::Column& column = *used.emplace_back(&found.columns[place]);
    column = {column.name, role,     categories, std::vector<std::size_t>(categories.size()),
              0,           HUGE_VAL, 0,          -HUGE_VAL};
  };
  const std::size_t features = schema.features.size();
  const std::size_t targets = schema.targets.size();
  for (std::size_t k = 0; k < features; ++k)
    use(schema.features[k], Inspection::Column::Role::feature,
        schema.categories.contains(k) ? schema.categories.at(k) : std::vector<std::string>{});
  for (const std::size_t place : schema.targets) use(place, Inspection::Column::Role::target, schema.classes);
  for (std::size_t row = 0; row < data.rows; ++row) {
    const double* cells = data.row(row);
    for (std::size_t k = 0; k < features; ++k) take_in(*used[k], cells[k]);
    for (std::size_t k = 0; k < targets; ++k)
      take_in(*used[features + k], data.labels.empty() ? data.values[row * targets + k] : data.labels[row]);
  }
  for (Inspection::Column* column : used) {
    column->mean /= static_cast<double>(data.rows - column->missing);
    if (column->least > column->most) column->least = column->mean = column->most = kNoScore;
  }
  return found;
}

}  // namespace swarmfit
