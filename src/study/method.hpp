#pragma once

#include "kernels/recipe.hpp"
#include "src/study/section_reader.hpp"

namespace swarmfit {

/// An entry of `algorithms`: an algorithm, a hybrid or a named variant of one, with its settings resolved.
/// Of its three kinds of budget, two are 0.
struct Method : Recipe {
  std::string name;
  std::string origin;  ///< Where its size or budget was set.

  /// The name of what it is a variant of.
  [[nodiscard]] std::string base_name() const;
  /// In a hybrid, a key that the population method has too starts with the gradient method's name.
  [[nodiscard]] std::string gradient_key(const Parameter& parameter) const;
};

/// Also checks the [algorithm.NAME] tables that are not listed. Throws InputError.
/// `evaluations_per_dim`, unless 0, is the budget where none is set.
std::vector<Method> read_methods(const Study& study, const SectionReader& top, int evaluations_per_dim);

}  // namespace swarmfit
