#include "src/data/split.hpp"

#include <algorithm>
#include <cmath>

namespace swarmfit {
namespace {

std::vector<std::vector<int>> shuffled_classes(const Dataset& data, std::uint32_t seed, std::uint32_t run) {
  const RandomStream stream = random_stream(seed, {run, 0}, Purpose::split, 0, Scope::run, 0);
  std::vector<std::vector<int>> classes(std::max<std::size_t>(1, data.schema.classes.size()));
  RandomWords words{};
  for (int row = 0; row < static_cast<int>(data.rows); ++row) {
    if (row % 4 == 0) words = random_words(stream, row / 4);
    std::vector<int>& rows = classes[data.labels.empty() ? 0 : data.labels[row]];
    rows.push_back(row);
    std::swap(rows.back(), rows[index_from(words.word[row % 4], static_cast<int>(rows.size()))]);
  }
  return classes;
}

}  // namespace

Split split_rows(const Dataset& data, SplitRule rule, std::uint32_t seed, RunId id) {
  Split split;
  std::vector<std::vector<int>*> parts(data.rows, &split.train);
  std::int64_t before = 0;
  for (const std::vector<int>& rows : shuffled_classes(data, seed, id.run)) {
    const std::int64_t size = std::ssize(rows);
    // Rounding the running total keeps both each class's share and the whole within a row of the truth.
    const auto quota = [&](double share, std::int64_t available) {
      const auto total = [&](std::int64_t count) { return std::llround(share * static_cast<double>(count)); };
      return std::min<std::int64_t>(available - 1, total(before + size) - total(before));
    };
    const std::int64_t tested = quota(rule.test, size);
    std::vector<int> others;
    for (std::int64_t k = 0; k < size; ++k) {
      if (rule.folds > 1 ? (before + k) % rule.folds == id.fold - 1 : k < tested) {
        parts[rows[k]] = &split.test;
      } else {
        others.push_back(rows[k]);
      }
    }
    const std::int64_t validated = quota(rule.validation, std::ssize(others));
    for (std::int64_t k = 0; k < validated; ++k) parts[others[k]] = &split.validation;
    before += size;
  }
  for (int row = 0; row < static_cast<int>(data.rows); ++row) parts[row]->push_back(row);
  return split;
}

}  // namespace swarmfit
