#include "swarmfit/inspect.hpp"

#include "src/study/table_problem.hpp"

namespace swarmfit {
namespace {

/// Sums up the columns of a row-major table, whose cells are numbers, places among the categories, or NaN.
void take_in(std::span<Inspection::Column* const> columns, std::span<const double> cells) {
  const std::size_t width = columns.size();
  std::vector<double> least(width, HUGE_VAL);
  std::vector<double> most(width, -HUGE_VAL);
  std::vector<double> sums(width);
  std::vector<double> gaps(width);
  for (std::size_t first = 0; first < cells.size(); first += width) {
    for (std::size_t k = 0; k < width; ++k) {
      const double cell = cells[first + k];
      least[k] = std::min(least[k], cell);
      most[k] = std::max(most[k], cell);
      sums[k] += std::isnan(cell) ? 0 : cell;
      gaps[k] += std::isnan(cell) ? 1.0 : 0.0;
    }
  }
  const std::size_t rows = cells.size() / width;
  for (std::size_t k = 0; k < width; ++k) {
    Inspection::Column& column = *columns[k];
    column.missing = static_cast<std::size_t>(gaps[k]);
    if (!column.counts.empty()) {
      for (std::size_t at = k; at < cells.size(); at += width) {
        if (!std::isnan(cells[at])) ++column.counts[static_cast<std::size_t>(cells[at])];
      }
    } else if (column.missing < rows) {
      column.least = least[k];
      column.mean = sums[k] / static_cast<double>(rows - column.missing);
      column.most = most[k];
    }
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
    column = {column.name, role, categories, std::vector<std::size_t>(categories.size())};
  };
  const std::size_t features = schema.features.size();
  for (std::size_t k = 0; k < features; ++k)
    use(schema.features[k], Inspection::Column::Role::feature,
        schema.categories.contains(k) ? schema.categories.at(k) : std::vector<std::string>{});
  for (const std::size_t place : schema.targets) use(place, Inspection::Column::Role::target, schema.classes);
  take_in(std::span(used).first(features), data.inputs);
  take_in(std::span(used).subspan(features),
          data.labels.empty() ? data.values : std::vector<double>(data.labels.begin(), data.labels.end()));
  return found;
}

}  // namespace swarmfit
