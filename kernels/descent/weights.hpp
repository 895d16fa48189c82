#pragma once

#include "kernels/descent/normalise.hpp"

// Moving weights between an agent's order and a descent's tables, and summing them up.
namespace swarmfit::SWARMFIT_BACKEND {

SWARMFIT_FN void fill(const Tick& tick, const Learned& learned, const Sheet& sheet, Real value) {
  const Matrix matrix = tick.at(sheet);
  tick.cells(learned.rows, learned.columns, [&](const Cell& cell) { matrix.set(cell, value); });
}

SWARMFIT_FN void load_weights(const Tick& tick) {
  const DescentOrder& order = tick.course.ledger.order;
  for (int k = 0; k < tick.depth(); ++k) {
    const LayerSheets& sheets = tick.plan.layers[k];
    const Layer layer = sheets.layer;
    const Matrix weights = tick.at(sheets.weights.values);
    for_values(tick.share, sheets.weights.rows, layer.units, [&](int row, int unit) {
      *place(weights, row, unit) = row > layer.inputs ? 1 : tick.slot.point[agent_index(layer, row, unit)];
    });
    if (sheets.normalised) {
      tick.packs(layer.units, [&](int column) {
        const NormalisedUnits units{tick, sheets, column};
        units.set(kRunningMean, 0);
        units.set(kRunningVariance, order.warm ? 1 - kVarianceFloor : 1);
      });
    }
    if (order.resumes) continue;
    fill(tick, sheets.weights, sheets.weights.first, 0);
    fill(tick, sheets.weights, sheets.weights.second, static_cast<Real>(tick.plan.descent.first_step));
    fill(tick, sheets.synthesiser, sheets.synthesiser.values, 0);
    fill(tick, sheets.synthesiser, sheets.synthesiser.first, 0);
    fill(tick, sheets.synthesiser, sheets.synthesiser.second, 0);
  }
}

/// A normalised layer is folded into a plain one.
SWARMFIT_FN void keep_weights(const Tick& tick) {
  for (int k = 0; k < tick.depth(); ++k) {
    const LayerSheets& sheets = tick.plan.layers[k];
    const Layer layer = sheets.layer;
    const Matrix weights = tick.at(sheets.weights.values);
    const Matrix statistics = tick.at(sheets.statistics);
    const bool folds = sheets.normalised;
    Real* point = tick.slot.point;
    for_values(tick.share, layer.inputs + 1, layer.units, [&](int row, int unit) {
      Real value = *place(weights, row, unit);
      if (folds) {
        const Real gain = *place(weights, layer.inputs + 1, unit) *
                          inverse_deviation(*place(statistics, kRunningVariance, unit));
        value = row < layer.inputs ? gain * value : value - gain * *place(statistics, kRunningMean, unit);
      }
      point[agent_index(layer, row, unit)] = value;
    });
  }
}

/// Going backward needs the inputs in the lanes.
SWARMFIT_FN void transpose_weights(const Tick& tick) {
  for (int k = 1; k < tick.depth(); ++k) {
    const LayerSheets& sheets = tick.plan.layers[k];
    const Matrix weights = tick.at(sheets.weights.values);
    const Matrix transposed = tick.at(sheets.transposed);
    for_values(tick.share, sheets.layer.units, sheets.layer.inputs,
               [&](int unit, int input) { *place(transposed, unit, input) = *place(weights, input, unit); });
  }
}

/// Each unit's sums of squares: for the penalty, to notice an overflow, and for the gradient's length.
SWARMFIT_FN void weigh(const Tick& tick) {
  const Real share = 1 / static_cast<Real>(tick.course.pass_end - tick.course.pass_first);
  const bool with_gradient = tick.learning() && tick.plan.descent.min_grad > 0;
  for (int k = 0; k < tick.depth(); ++k) {
    const Learned learned = tick.plan.layers[k].weights;
    const Matrix squares = tick.at(tick.plan.layers[k].squares);
    tick.packs(learned.columns, [&](int column) {
      Pack sums[kSquares] = {0, 0, 0};
      for (int row = 0; row < learned.rows; ++row) {
        const bool penalised = row < learned.penalised_rows;
        const Pack value = load(place(tick.at(learned.values), row, column));
        if (penalised) sums[kWeightSquares] = fma(value, value, sums[kWeightSquares]);
        if (!penalised) sums[kOtherSquares] = fma(value, value, sums[kOtherSquares]);
        if (!with_gradient) continue;
        const Pack slope = fma(share, load(place(tick.at(learned.gradient), row, column)),
                               (penalised ? tick.plan.search.l2 : 0) * value);
        sums[kGradientSquares] = fma(slope, slope, sums[kGradientSquares]);
      }
      if (tick.plan.layers[k].normalised) {
        // The penalty that is reported is that of the folded weights, which are returned.
        const NormalisedUnits units{tick, tick.plan.layers[k], column};
        const Pack gain = load(units.gamma(learned.values)) * inverse_deviation(units[kRunningVariance]);
        sums[kWeightSquares] = sums[kWeightSquares] * gain * gain;
      }
      SWARMFIT_UNROLL
      for (int row = 0; row < kSquares; ++row) store(place(squares, row, column), sums[row]);
    });
  }
}

}  // namespace swarmfit::SWARMFIT_BACKEND
