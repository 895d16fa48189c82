#pragma once

#include <span>

#include "src/data/dataset.hpp"
#include "src/data/table.hpp"

// From a table's cells to checked numbers. All throw InputError.
namespace swarmfit::data {

/// Refuses columns whose commas or points might separate thousands, and any cell in them that is neither
/// missing nor a number within float32's range. `alternative` ends that message with another way out.
void require_numbers(const Table& table, std::span<const std::size_t> columns, std::string_view alternative);

/// Finds the categories of a column. Spellings that `folded` makes equal, or of one number, are one.
class Categories {
 public:
  explicit Categories(std::vector<std::string>& names);

  /// The place in `names` of a cell that is not missing. One that is new is added.
  int of(const Table& table, std::size_t row, std::size_t column, std::vector<std::string>& notes);

 private:
  std::vector<std::string>& names_;
  std::unordered_map<std::uint64_t, int> by_cell_;
  std::unordered_map<std::string, int> by_key_;
};

/// Uses up the table's cells, in place. `columns` has the schema's features, whose new categories are added
/// to it. Returns rows x features, with NaN for a missing cell and a category's place for a category.
std::vector<double> take_inputs(Table& table, std::span<const std::size_t> columns,
                                std::span<const std::uint32_t> rows, Schema& schema,
                                std::vector<std::string>& notes);

}  // namespace swarmfit::data
