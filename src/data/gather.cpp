#include "src/data/gather.hpp"

#include <algorithm>

#include "src/data/cell.hpp"

namespace swarmfit::data {
namespace {

void require_clear_decimals(const Table& table, std::span<const std::size_t> columns) {
  const Sighting* comma = nullptr;
  const Sighting* point = nullptr;
  std::size_t comma_column = 0;
  std::size_t point_column = 0;
  for (const std::size_t k : columns) {
    const Column& seen = table.columns[k];
    if (comma == nullptr && seen.comma) std::tie(comma, comma_column) = std::pair(&*seen.comma, k);
    if (point == nullptr && seen.point) std::tie(point, point_column) = std::pair(&*seen.point, k);
  }
  if (comma == nullptr) return;
  if (!table.has_decimal_comma) {
    refuse(table.place(comma->row),
           "{} has {}, where the comma may mark decimals or thousands; "
           "save the table with decimal points and no thousands separators",
           table.describe(comma_column), shown(comma->text));
  }
  if (point != nullptr) {
    refuse(table.place(point->row),
           "{} has {} with a point, but line {} has {} with a comma; "
           "use one decimal mark and no thousands separators",
           table.describe(point_column), shown(point->text), table.lines[comma->row], shown(comma->text));
  }
}

[[noreturn]] void refuse_cell(const Table& table, std::size_t row, std::size_t column,
                              std::string_view alternative) {
  const std::string cell = table.cell(row, column);
  const std::string_view fault =
      !std::isnan(table.at(row, column)) ? "is beyond the range of 32-bit floats; rescale the column"
      : is_dressed_number(cell)
          ? "is not a plain number; write it in ASCII digits, without thousands separators or units"
      : table.is_text(column) ? "is not a number; code the column as numbers"
                              : "is not a finite number; correct it or delete the row";
  const bool may_be_header = row == 0 && !table.named() && !table.is_text(column);
  refuse(table.place(row), "{} in {} {}{}{}", shown(cell), table.describe(column), fault, alternative,
         may_be_header ? " (if this line is a header, give each column a name that is not a number)" : "");
}

/// What all spellings of one category share. Adding 0 turns -0 into 0.
std::string key_of(std::string_view cell) {
  const std::string key = folded(cell);
  const std::optional<Number> number = parse_number(key);
  return number && std::isfinite(number->value) ? fmt::format("{}", number->value + 0.0) : key;
}

/// Columns that follow each other in the table and among the features.
struct Stretch {
  std::size_t first, count;
};

std::vector<Stretch> stretches_of(std::span<const std::size_t> columns) {
  std::vector<Stretch> stretches;
  for (const std::size_t column : columns) {
    if (stretches.empty() || stretches.back().first + stretches.back().count != column)
      stretches.push_back({column, 0});
    ++stretches.back().count;
  }
  return stretches;
}

}  // namespace

void require_numbers(const Table& table, std::span<const std::size_t> columns, std::string_view alternative) {
  require_clear_decimals(table, columns);
  for (const std::size_t column : columns) {
    const Column& seen = table.columns[column];
    if (seen.too_large) refuse_cell(table, seen.too_large->row, column, alternative);
    for (std::size_t row = 0; seen.texts > 0 && row < table.rows(); ++row) {
      if (std::isnan(table.at(row, column)) && !table.lacks(row, column))
        refuse_cell(table, row, column, alternative);
    }
  }
}

Categories::Categories(std::vector<std::string>& names) : names_(names) {
  for (std::size_t k = 0; k < names.size(); ++k) by_key_.emplace(key_of(names[k]), k);
}

int Categories::of(const Table& table, std::size_t row, std::size_t column, std::vector<std::string>& notes) {
  const auto [known, is_new_cell] = by_cell_.try_emplace(table.bits(row, column));
  if (!is_new_cell) return known->second;
  const std::string cell = table.cell(row, column);
  const auto [entry, is_new] = by_key_.try_emplace(key_of(cell), names_.size());
  if (is_new) names_.push_back(cell);
  if (cell != names_[entry->second])
    notes.push_back(fmt::format("in {}, read {} (first on line {}) as {}", table.describe(column),
                                shown(cell), table.lines[row], shown(names_[entry->second])));
  return known->second = entry->second;
}

std::vector<double> take_inputs(Table& table, std::span<const std::size_t> columns,
                                std::span<const std::uint32_t> rows, Schema& schema,
                                std::vector<std::string>& notes) {
  for (auto& [feature, names] : schema.categories) {
    const std::size_t column = columns[feature];
    Categories categories(names);
    for (const std::size_t row : rows) {
      if (!table.lacks(row, column))
        table.values[row * table.width() + column] = categories.of(table, row, column, notes);
    }
  }
  const bool gaps = std::ranges::any_of(columns, [&](std::size_t k) { return table.columns[k].missing > 0; });
  const std::vector<Stretch> stretches = stretches_of(columns);
  std::vector<double> inputs = std::move(table.values);
  std::vector<double> picked(columns.size());
  auto next = inputs.begin();
  for (const std::size_t row : rows) {
    auto cell = picked.begin();
    for (const auto [first, count] : stretches)
      cell = std::copy_n(&inputs[row * table.width() + first], count, cell);
    // However it was written, a missing cell has the same bits, and so the table has the same hash.
    if (gaps)
      std::ranges::replace_if(picked, [](double value) { return std::isnan(value); }, Table::word_value(0));
    next = std::ranges::copy(picked, next).out;
  }
  inputs.erase(next, inputs.end());
  return inputs;
}

}  // namespace swarmfit::data
