#include "src/data/labels.hpp"

#include "src/data/cell.hpp"
#include "src/data/gather.hpp"

namespace swarmfit::data {
namespace {

constexpr std::size_t kMostClasses = 1000;

/// A class of one row is often a typing slip, or a header with numbers for names.
void note_lone_label(const Table& table, std::span<const std::uint32_t> rows, Dataset& dataset) {
  std::vector<std::size_t> sizes(dataset.schema.classes.size());
  for (const int label : dataset.labels) ++sizes[label];
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (sizes[dataset.labels[k]] > 1) continue;
    dataset.notes.push_back(fmt::format(
        "only line {} has the label {}{}", table.lines[rows[k]],
        shown(dataset.schema.classes[dataset.labels[k]]),
        rows[k] == 0 && !table.named() ? "; if that line is a header, name the column 'label'" : ""));
    return;
  }
}

}  // namespace

void read_labels(const Table& table, std::span<const std::uint32_t> rows, Dataset& dataset) {
  const std::size_t column = dataset.schema.targets[0];
  std::vector<std::string>& classes = dataset.schema.classes;
  Categories categories(classes);
  dataset.labels.reserve(rows.size());
  for (const std::size_t row : rows) {
    if (!table.is_text(column) && !std::isfinite(table.at(row, column))) {
      refuse(table.place(row),
             "{} in {} is not a number, unlike most labels there; correct it or delete the row",
             shown(table.cell(row, column)), table.describe(column));
    }
    dataset.labels.push_back(categories.of(table, row, column, dataset.notes));
    if (classes.size() > kMostClasses) {
      refuse(table.place(row), "{} takes {} past {} classes; choose another --target, or --task regression",
             shown(classes.back()), table.describe(column), kMostClasses);
    }
  }
  if (classes.size() < 2) {
    refuse(table.source, "{} holds the single class {}; add rows of another, or choose another --target",
           table.describe(column), shown(classes[0]));
  }
  note_lone_label(table, rows, dataset);
}

}  // namespace swarmfit::data
