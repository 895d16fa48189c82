#pragma once

#include "kernels/functions/waves.hpp"

// The classical formulas of a few coordinates. Some sum over the rows of a table.
namespace swarmfit::SWARMFIT_BACKEND {

SWARMFIT_FN Value foxholes(const Coordinates& z) {
  constexpr int kSide = 5;
  const auto sixth = [](Value x, int place) {
    const Value square = squared(x - 16.0 * (place - 2));
    return square * squared(square);
  };
  const Value holes = total(
      kSide * kSide, [&](int j) { return 1 / (j + 1.0 + sixth(z[0], j % kSide) + sixth(z[1], j / kSide)); });
  return 1 / (0.002 + holes);
}

/// A row is a, b.
SWARMFIT_FN Value kowalik(const Coordinates& z, const Real* table, int rows) {
  return total(rows, [&](int j) {
    const Real b = table[offset(j, 2) + 1];
    return squared(table[offset(j, 2)] - z[0] * fma(b, z[1], b * b) / (fma(b, z[2], b * b) + z[3]));
  });
}

SWARMFIT_FN Value camel(Value x, Value y) {
  const Value xx = squared(x);
  const Value yy = squared(y);
  return xx * (4 + xx * (xx / 3 - 2.1)) + x * y + 4 * yy * (yy - 1);
}

SWARMFIT_FN Value branin(Value x, Value y) {
  return squared(y - 5.1 / (4 * kPi * kPi) * squared(x) + 5 / kPi * x - 6) +
         10 * (1 - 1 / (8 * kPi)) * cosine(x) + 10;
}

SWARMFIT_FN Value goldstein_price(Value x, Value y) {
  const Value sum = x + y;
  const Value difference = 2 * x - 3 * y;
  return (1 + squared(sum + 1) * (19 + sum * (3 * sum - 14))) *
         (30 + squared(difference) * (18 + difference * (3 * difference - 16)));
}

/// A row is c, A, P.
SWARMFIT_FN Value hartman(const Coordinates& z, const Real* table, int rows) {
  return -total(rows, [&](int j) {
    const Real* row = table + offset(j, 1 + 2 * z.n);
    Value distance = 0.0;
    for (int i = 0; i < z.n; ++i) distance = fma(row[1 + i], squared(z[i] - row[1 + z.n + i]), distance);
    return row[0] * exp(-distance);
  });
}

/// A row is c, A.
SWARMFIT_FN Value shekel(const Coordinates& z, const Real* table, int rows) {
  return -total(rows, [&](int j) {
    const Real* row = table + offset(j, 1 + z.n);
    Value distance = row[0];
    for (int i = 0; i < z.n; ++i) distance = distance + squared(z[i] - row[1 + i]);
    return 1 / distance;
  });
}

}  // namespace swarmfit::SWARMFIT_BACKEND
