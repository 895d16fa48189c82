#include "src/data/input_coding.hpp"

#include <algorithm>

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
  for (std::size_t k = 0; k < features; ++k) {
    const auto first = std::ranges::find_if(rows, [&](int row) { return !std::isnan(data.row(row)[k]); });
    if (first != rows.end()) firsts[k] = data.row(*first)[k];
  }
  // With counts of the cells' own type and no branch, the loop vectorises.
  std::vector<double> sums(features);
  std::vector<double> counts(features);
  for (const int row : rows) {
    const double* cells = data.row(row);
    for (std::size_t k = 0; k < features; ++k) {
      const double distance = cells[k] - firsts[k];
      sums[k] += std::isnan(distance) ? 0 : distance;
      counts[k] += std::isnan(distance) ? 0.0 : 1.0;
    }
  }
  std::vector<Input> inputs;
  for (std::size_t k = 0; k < features; ++k) {
    if (data.schema.categories.contains(k)) {
      add_categories(data, rows, k, inputs);
    } else {
      inputs.push_back({k, Input::kValue, counts[k] == 0 ? 0 : firsts[k] + sums[k] / counts[k]});
    }
    if (counts[k] < static_cast<double>(rows.size())) inputs.push_back({k, Input::kMissing});
  }
  return inputs;
}

}  // namespace swarmfit
