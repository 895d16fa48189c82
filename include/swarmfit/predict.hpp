#pragma once

#include <filesystem>
#include <string>
#include <vector>

// `model` is a model.json or its folder. These throw InputError.
namespace swarmfit {

struct PredictOptions {
  bool probabilities = false;
  std::string encoding = {};  ///< Of the table; empty for UTF-8.
};

struct Predictions {
  std::vector<std::string> targets;   ///< The names of the predicted columns.
  std::vector<std::string> classes;   ///< Empty for a regression.
  std::vector<int> labels;            ///< Classification: an index into `classes` for each row.
  std::vector<double> values;         ///< Regression: rows x targets, in the user's units.
  std::vector<double> probabilities;  ///< If asked for: rows x classes.
  std::vector<std::string> notes;     ///< Such as on missing cells and new categories.
};

/// `data` is a table with or without its targets.
Predictions predict(const std::filesystem::path& model, const std::string& data,
                    const PredictOptions& options = {});

/// Writes the network with its coding and scaling. Returns notes for the user.
std::vector<std::string> export_onnx(const std::filesystem::path& model, const std::filesystem::path& file,
                                     bool float64 = false);

}  // namespace swarmfit
