#pragma once

#include "src/study/section_reader.hpp"

namespace swarmfit {

/// What a row of each class counts for in the loss.
struct ClassWeights {
  bool balanced = false;
  std::vector<double> given;  ///< One for each class, or none.

  [[nodiscard]] bool any() const { return balanced || !given.empty(); }

  /// One for each class, with a mean of 1 over the training rows.
  [[nodiscard]] std::vector<double> fitted(const Dataset& data, std::span<const int> rows) const;
};

/// Throws InputError.
ClassWeights read_class_weights(const SectionReader& reader, const Schema& schema, Loss loss);

}  // namespace swarmfit
