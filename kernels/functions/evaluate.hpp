#pragma once

#include "kernels/functions/cec_formulas.hpp"
#include "kernels/functions/fixed_size.hpp"
#include "kernels/functions/function.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

SWARMFIT_CALLED Value formula_value(const Term& term, const Coordinates& z, const Real* table) {
  const auto rows = static_cast<int>(term.parameter);
  // clang-format off
  switch (term.formula) {
    case Formula::sphere: return squared_length(z);
    case Formula::schwefel_2_22: return schwefel_2_22(z);
    case Formula::schwefel_1_2: return schwefel_1_2(z);
    case Formula::schwefel_2_21: return schwefel_2_21(z);
    case Formula::rosenbrock: return rosenbrock(z);
    case Formula::quartic: return quartic(z);
    case Formula::schwefel: return schwefel(z, term.parameter);
    case Formula::rastrigin: return rastrigin(z);
    case Formula::ackley: return ackley(z);
    case Formula::griewank: return griewank(z);
    case Formula::penalized: return penalized(z);
    case Formula::levy13: return levy13(z);
    case Formula::fence: return fence(z, term.parameter);
    case Formula::styblinski_tang: return styblinski_tang(z);
    case Formula::foxholes: return foxholes(z);
    case Formula::kowalik: return kowalik(z, table, rows);
    case Formula::camel: return camel(z[0], z[1]);
    case Formula::branin: return branin(z[0], z[1]);
    case Formula::goldstein_price: return goldstein_price(z[0], z[1]);
    case Formula::hartman: return hartman(z, table, rows);
    case Formula::shekel: return shekel(z, table, rows);
    case Formula::cigar: return lopsided(z, 1, 1e6);
    case Formula::discus: return lopsided(z, 1e6, 1);
    case Formula::elliptic: return elliptic(z);
    case Formula::zakharov: return zakharov(z);
    case Formula::schaffer7: return schaffer7(z);
    case Formula::levy: return levy(z);
    case Formula::folded_schwefel: return folded_schwefel(z);
    case Formula::weierstrass: return weierstrass(z);
    case Formula::katsuura: return katsuura(z);
    case Formula::happycat: case Formula::hgbat: return cat_or_bat(z, term.formula == Formula::happycat);
    case Formula::griewank_rosenbrock: return griewank_rosenbrock(z);
    case Formula::schaffer6: return schaffer6(z);
    case Formula::lunacek_bowls: return lunacek_bowls(z);
    case Formula::lunacek_ripples: return 10 * (1.0 * z.n - ripples(z));
  }
  // clang-format on
  return kInfinity;
}

SWARMFIT_FN void rotate(const Coordinates& from, const Real* matrix, int rows, Value* to) {
  // A thread that has several points keeps several rows' sums going at once.
  constexpr int kRows = sizeof(Value) > sizeof(Real) ? kMatrixTileRows : 1;
  Team{}.each(rows / kRows, [&](int tile) {
    Value sums[kRows];
    SWARMFIT_UNROLL
    for (Value& sum : sums) sum = 0.0;
    const Real* column = matrix + offset(tile, kRows);
    int j = 0;
    do {
      const Value coordinate = from[j];
      SWARMFIT_UNROLL
      for (int k = 0; k < kRows; ++k) sums[k] = fma(column[k], coordinate, sums[k]);
      column += rows;
    } while (++j < from.n);
    SWARMFIT_UNROLL
    for (int k = 0; k < kRows; ++k) to[tile * kRows + k] = sums[k];
  });
}

SWARMFIT_FN Value component_value(const FunctionView& function, const Component& component, Coordinates z,
                                  Value* rotated) {
  if (component.rows > 0) {
    rotate(z, function.numbers + component.matrix_at, component.rows, rotated);
    z = {rotated, function.numbers + component.centre_at, component.rows};
  }
  Value value = 0.0;
  for (int k = 0; k < component.terms; ++k) {
    const Term& term = function.terms[component.first_term + k];
    const Coordinates group{z.values + term.first, z.origin + term.first, term.count};
    value = fma(term.weight, formula_value(term, group, function.numbers), value);
  }
  return value;
}

/// `rotated` has room for `function.most_rows` values. The whole team calls this, and gets the result.
SWARMFIT_FN Value function_value(const FunctionView& function, const Value* point, Value* rotated) {
  Value blend = 0.0;
  Value weights = 0.0;
  Value plain = 0.0;
  for (int c = 0; c < function.component_count; ++c) {
    const Component& component = function.components[c];
    const Coordinates shifted{point, function.numbers + component.shift_at, function.dim};
    const Value own = component_value(function, component, shifted, rotated);
    if (function.component_count == 1) return own + function.bias;
    const Value value = fma(component.lambda, own, 100.0 * c);
    const Value distance = squared_length(shifted);
    const Value fading = exp(distance * (-0.5 / (function.dim * component.sigma * component.sigma)));
    const Value weight = select(distance > 0.0, fading / sqrt(distance), 1e99);
    blend = fma(weight, value, blend);
    weights = weights + weight;
    plain = plain + value;
  }
  // Far outside the box, every weight underflows.
  return select(weights > 0.0, blend / weights, plain / (1.0 * function.component_count)) + function.bias;
}

}  // namespace swarmfit::SWARMFIT_BACKEND
