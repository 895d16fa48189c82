#include "src/data/input_coding.hpp"

namespace swarmfit {
namespace {

void add_categories(const Dataset& data, std::span<const int> rows, std::size_t feature,
                    std::vector<Input>& inputs) {
  std::vector<bool> seen(data.schema.categories.at(feature).size());
  for (const int row : rows) {
    const double cell = data.row(row)[feature];
    if (std::isnan(cell) || seen[static_cast<std::size_t>(cell)]) continue;
    seen[static_cast<std::size_t>(cell)] = true;
    inputs.push_back({feature, static_cast<int>(cell)});
  }
}

}  // namespace

std::vector<Input> fit_inputs(const Dataset& data, std::span<const int> rows) {
  const std::size_t features = data.schema.features.size();
  // Summing from the first value gives a constant column its exact mean, and so no spread.
  std::vector<double> firsts(features);
  std::vector<double> sums(features);
  std::vector<std::size_t> counts(features);
  for (const int row : rows) {
    const double* cells = data.row(row);
    for (std::size_t k = 0; k < features; ++k) {
      if (std::isnan(cells[k])) continue;
      if (counts[k]++ == 0) firsts[k] = cells[k];
      sums[k] += cells[k] - firsts[k];
    }
  }
  std::vector<Input> inputs;
  for (std::size_t k = 0; k < features; ++k) {
    if (data.schema.categories.contains(k)) {
      add_categories(data, rows, k, inputs);
    } else {
      inputs.push_back(
          {k, Input::kValue, counts[k] == 0 ? 0 : firsts[k] + sums[k] / static_cast<double>(counts[k])});
    }
    if (counts[k] < rows.size()) inputs.push_back({k, Input::kMissing});
  }
  return inputs;
}

}  // namespace swarmfit
