#pragma once

#include "kernels/descent/tick.hpp"

// Batch normalisation. A layer's bias row serves as beta, and the row after it as gamma.
namespace swarmfit::SWARMFIT_BACKEND {

inline constexpr Real kVarianceFloor = 1e-5F;

template <class T>
SWARMFIT_FN T inverse_deviation(T variance) {
  return 1 / sqrt(variance + kVarianceFloor);
}

/// One pack of a normalised layer's units.
struct NormalisedUnits {
  const Tick& tick;
  const LayerSheets& sheets;
  int column;

  [[nodiscard]] SWARMFIT_FN Real* in(const Sheet& sheet, int row) const {
    return place(tick.at(sheet), row, column);
  }
  SWARMFIT_FN Pack operator[](Statistic row) const { return load(in(sheets.statistics, row)); }
  SWARMFIT_FN void set(Statistic row, Pack value) const { store(in(sheets.statistics, row), value); }
  [[nodiscard]] SWARMFIT_FN Real* beta(const Sheet& sheet) const { return in(sheet, sheets.layer.inputs); }
  [[nodiscard]] SWARMFIT_FN Real* gamma(const Sheet& sheet) const {
    return in(sheet, sheets.layer.inputs + 1);
  }

  template <class Value>
  [[nodiscard]] SWARMFIT_FN Pack sum_over_rows(Value value) const {
    Pack total = 0;
    for (int row = 0; row < tick.course.count; ++row) total = total + value(row);
    return total;
  }
};

/// Sets the mean and deviation that this tick uses: the batch's when learning, and otherwise the running
/// ones.
SWARMFIT_FN void take_statistics(const Tick& tick, int layer) {
  constexpr Real kBlend = 0.1F;
  const LayerSheets& sheets = tick.plan.layers[layer];
  const Course& course = tick.course;
  const auto rows = static_cast<Real>(course.count);
  tick.packs(sheets.layer.units, [&](int column) {
    const NormalisedUnits units{tick, sheets, column};
    units.set(kMean, units[kRunningMean]);
    units.set(kInverseDeviation, inverse_deviation(units[kRunningVariance]));
    if (!tick.learning() && (course.pass != Pass::tally || course.tallied != layer)) return;
    const Pack mean =
        units.sum_over_rows([&](int row) { return load(units.in(sheets.outputs, row)); }) / rows;
    const Pack variance = units.sum_over_rows([&](int row) {
      const Pack deviation = load(units.in(sheets.outputs, row)) - mean;
      return deviation * deviation;
    }) / rows;
    if (tick.learning()) {
      units.set(kMean, mean);
      units.set(kInverseDeviation, inverse_deviation(variance));
      units.set(kRunningMean, fma(kBlend, mean - units[kRunningMean], units[kRunningMean]));
      units.set(kRunningVariance, fma(kBlend, variance * (rows / (rows - 1)) - units[kRunningVariance],
                                      units[kRunningVariance]));
      return;
    }
    // Merges this chunk with those before it.
    const Real part = rows / static_cast<Real>(course.first + course.count);
    const Pack mean_before = course.first == 0 ? mean : units[kTallyMean];
    const Pack variance_before = course.first == 0 ? variance : units[kTallyVariance];
    const Pack shift = mean - mean_before;
    units.set(kTallyMean, fma(part, shift, mean_before));
    units.set(kTallyVariance,
              fma(part, variance + (1 - part) * shift * shift - variance_before, variance_before));
  });
}

/// Makes the statistics of the whole training set the running ones.
SWARMFIT_FN void settle_statistics(const Tick& tick) {
  const LayerSheets& sheets = tick.plan.layers[tick.course.settled];
  tick.packs(sheets.layer.units, [&](int column) {
    const NormalisedUnits units{tick, sheets, column};
    if (tick.course.settles_entry) {
      // The layer was loaded as the identity, and stays that.
      store(units.gamma(sheets.weights.values), 1 / inverse_deviation(units[kTallyVariance]));
      store(units.beta(sheets.weights.values), load(units.beta(sheets.weights.values)) + units[kTallyMean]);
    }
    units.set(kRunningMean, units[kTallyMean]);
    units.set(kRunningVariance, units[kTallyVariance]);
  });
}

SWARMFIT_FN Pack normalised(const Tick& tick, const LayerSheets& sheets, const Cell& cell, Pack sum) {
  const NormalisedUnits units{tick, sheets, cell.column};
  const Pack standard = (sum - units[kMean]) * units[kInverseDeviation];
  tick.at(sheets.standardised).set(cell, standard);
  return fma(load(units.gamma(sheets.weights.values)), standard, load(units.beta(sheets.weights.values)));
}

/// Takes the deltas back through the normalisation, and gives beta and gamma their gradients.
SWARMFIT_FN void unnormalise(const Tick& tick, int layer) {
  const LayerSheets& sheets = tick.plan.layers[layer];
  const Real share = 1 / static_cast<Real>(tick.course.count);
  tick.packs(sheets.layer.units, [&](int column) {
    const NormalisedUnits units{tick, sheets, column};
    const auto delta = [&](int row) { return load(units.in(sheets.deltas, row)); };
    const auto standard = [&](int row) { return load(units.in(sheets.standardised, row)); };
    const Pack by_beta = units.sum_over_rows(delta);
    const Pack by_gamma = units.sum_over_rows([&](int row) { return delta(row) * standard(row); });
    store(units.beta(sheets.weights.gradient), by_beta);
    store(units.gamma(sheets.weights.gradient), by_gamma);
    const Pack gain = load(units.gamma(sheets.weights.values)) * units[kInverseDeviation];
    for (int row = 0; row < tick.course.count; ++row)
      store(units.in(sheets.deltas, row),
            gain * fma(-share, fma(standard(row), by_gamma, by_beta), delta(row)));
  });
}

}  // namespace swarmfit::SWARMFIT_BACKEND
