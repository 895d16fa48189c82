#include "kernels/functions/function.hpp"

#include <algorithm>

#include "kernels/aligned.hpp"

namespace swarmfit {

void FunctionProblem::add(const ComponentRecipe& recipe) {
  const auto append = [&](const std::vector<double>& values) {
    numbers.insert(numbers.end(), values.begin(), values.end());
    return std::ssize(numbers) - std::ssize(values);
  };
  const int rows = round_up(static_cast<int>(recipe.matrix.size()), kMatrixTileRows);
  std::vector<double> columns(static_cast<std::size_t>(rows) * dim());
  for (std::size_t row = 0; row < recipe.matrix.size(); ++row) {
    for (std::size_t column = 0; column < lower.size(); ++column)
      columns[column * rows + row] = recipe.matrix[row][column];
  }
  components.push_back({static_cast<int>(terms.size()), static_cast<int>(recipe.terms.size()), rows,
                        append(recipe.shift), append(columns), append(recipe.centre), recipe.sigma,
                        recipe.lambda});
  terms.insert(terms.end(), recipe.terms.begin(), recipe.terms.end());
}

void FunctionProblem::shift(const std::vector<double>& offset) {
  for (const Component& component : components) {
    for (int j = 0; j < dim(); ++j) numbers[component.shift_at + j] += offset[j];
  }
}

FunctionView FunctionProblem::view() const {
  return {dim(),
          std::ranges::max(components, {}, &Component::rows).rows,
          static_cast<int>(components.size()),
          components.data(),
          terms.data(),
          numbers.data(),
          bias};
}

double FunctionProblem::work() const {
  constexpr double kFormulaWork = 60;
  double work = 0;
  for (const Component& component : components) work += dim() * (kFormulaWork + 2.0 * component.rows);
  return work;
}

std::size_t FunctionProblem::bytes() const {
  return sizeof(double) * numbers.size() + sizeof(Component) * components.size() +
         sizeof(Term) * terms.size();
}

}  // namespace swarmfit
