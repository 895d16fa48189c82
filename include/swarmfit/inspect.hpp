#pragma once

#include "swarmfit/study.hpp"

namespace swarmfit {

/// How a table is read.
struct Inspection {
  struct Column {
    std::string name;
    enum class Role { feature, target, ignored } role = Role::ignored;
    std::vector<std::string> categories = {};  ///< Or classes.
    std::vector<std::size_t> counts = {};      ///< The rows of each.
    std::size_t missing = 0;
    double least = kNoScore, mean = kNoScore, most = kNoScore;  ///< Of numbers.
  };

  std::size_t rows = 0;
  std::string task;
  std::vector<Column> columns;       ///< In the file's order.
  std::vector<std::size_t> targets;  ///< Places in `columns`.
  std::vector<std::string> notes;    ///< What the reader decided by itself.
};

/// Reads the table of a [[problem]]. Throws InputError.
Inspection inspect(const Section& problem);

}  // namespace swarmfit
