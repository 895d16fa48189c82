#pragma once

#include <span>
#include <string_view>

namespace swarmfit {

struct BuiltinTable {
  std::string_view name;
  std::string_view credit;
  std::string_view csv;
  /// In place of `csv`: the name that `fetch` takes, and the table's file in that set's folder.
  std::string_view fetched_as = {}, file = {};
};

std::span<const BuiltinTable> builtin_tables();

/// Null if there is none.
const BuiltinTable* find_builtin(std::string_view name);

}  // namespace swarmfit
