#pragma once

#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "src/data/source.hpp"

namespace swarmfit {

enum class Task { classification, regression };

/// Classes have an output each, or one output whose targets are 1, 2, 3 and so on.
enum class Coding { one_hot, labels };

/// Which table to read, and what its columns are for.
struct DataRequest {
  std::string source;                ///< A built-in name or a path.
  std::vector<std::string> targets;  ///< Names or numbers from 1. Empty: the evident one.
  std::vector<std::string> ignored;  ///< Names or numbers from 1.
  std::optional<Task> task;
  /// Where `source`, `targets` and `ignored` were set, such as "study.toml:7", for messages.
  std::string source_origin, targets_origin, ignored_origin;
  std::vector<std::string> categorical;  ///< Columns of numbers that stand for categories.
  std::vector<std::string> kept;         ///< Inputs that look like identifiers.
  std::string encoding;
};

/// The columns of a training table. A model keeps this to find its inputs in other files.
struct Schema {
  bool named = false;                 ///< False when the file had no header.
  std::vector<std::string> columns;   ///< All of them, in file order; "column 1", ... without a header.
  std::vector<std::size_t> features;  ///< Indices into `columns`.
  std::vector<std::size_t> targets;   ///< Indices into `columns`.
  Task task = Task::classification;
  std::vector<std::string> classes;  ///< In order of first appearance.
  Coding coding = Coding::one_hot;
  std::map<std::size_t, std::vector<std::string>>
      categories;  ///< Of some features, by their place in `features`.

  /// Of `places`, which has an entry for each feature, those of the features that are numbers.
  [[nodiscard]] std::vector<std::size_t> numeric(const std::vector<std::size_t>& places) const;

  [[nodiscard]] std::size_t outputs() const {
    return task == Task::classification && coding == Coding::one_hot ? classes.size() : targets.size();
  }
};

struct Dataset {
  Schema schema;
  std::size_t rows = 0;
  std::vector<double> inputs;      ///< Rows x features: a number, a category's place, or NaN if missing.
  std::vector<int> labels;         ///< Classification: an index into `classes` for each row.
  std::vector<double> values;      ///< Rows x outputs, row-major, finite. Empty for plain one-hot targets.
  std::vector<std::string> notes;  ///< What the reader decided by itself, for the log.
  std::size_t missing = 0;         ///< Cells of `inputs`.

  [[nodiscard]] const double* row(std::size_t index) const { return &inputs[index * schema.features.size()]; }
};

/// Throws InputError.
Dataset load_dataset(const DataRequest& request);

/// The features of `schema` from a table with or without its targets. New categories follow the known ones.
/// Throws InputError.
Dataset load_inputs(const data::Source& source, const Schema& schema);

}  // namespace swarmfit
