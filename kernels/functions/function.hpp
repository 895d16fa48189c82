#pragma once

#include <cstddef>
#include <vector>

// A benchmark function as data: a blend of components, each a sum of formulas on shifted and rotated
// coordinates.
namespace swarmfit {

// clang-format off
enum class Formula : int {
  sphere, schwefel_2_22, schwefel_1_2, schwefel_2_21, rosenbrock, quartic, schwefel, rastrigin, ackley, griewank,
  penalized, levy13, fence, styblinski_tang,
  foxholes, kowalik, camel, branin, goldstein_price, hartman, shekel,
  cigar, discus, elliptic, zakharov, schaffer7, levy, folded_schwefel, weierstrass, katsuura, happycat, hgbat,
  griewank_rosenbrock, schaffer6, lunacek_bowls, lunacek_ripples
};
// clang-format on

/// A formula on `count` neighbouring coordinates.
struct Term {
  Formula formula;
  int first;
  int count;
  double weight = 1;
  double parameter = 0;  ///< A fence's distance, the height of Schwefel's waves, or the rows of a table.
};

/// Its terms read M (x - shift) - centre, or without a matrix, x - shift. Places are in
/// FunctionView::numbers.
struct Component {
  int first_term;
  int terms;
  int rows;  ///< Of the matrix; 0 without one.
  std::ptrdiff_t shift_at;
  std::ptrdiff_t matrix_at;  ///< Stored by columns.
  std::ptrdiff_t centre_at;
  double sigma;
  double lambda;
};

/// A matrix's rows are padded to a multiple of this.
inline constexpr int kMatrixTileRows = 10;

/// What kernels get.
struct FunctionView {
  int dim;
  int most_rows;
  int component_count;
  const Component* components;
  const Term* terms;
  const double* numbers;  ///< A formula's table of constants comes first.
  double bias;
};

using NumberRows = std::vector<std::vector<double>>;

struct ComponentRecipe {
  std::vector<Term> terms;
  std::vector<double> shift;
  NumberRows matrix = {};
  std::vector<double> centre = {};
  double sigma = 0;
  double lambda = 1;
};

struct FunctionProblem {
  std::vector<double> lower;
  std::vector<double> upper;
  double bias = 0;
  bool noisy = false;  ///< A search adds a uniform to each value.
  std::vector<double> numbers = {};
  std::vector<Component> components = {};
  std::vector<Term> terms = {};

  void add(const ComponentRecipe& recipe);
  /// Makes it f(x - offset).
  void shift(const std::vector<double>& offset);

  [[nodiscard]] int dim() const { return static_cast<int>(lower.size()); }
  /// With pointers into this.
  [[nodiscard]] FunctionView view() const;
  /// The time of an evaluation, in a network's multiply-adds.
  [[nodiscard]] double work() const;
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace swarmfit
