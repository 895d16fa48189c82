#pragma once

#include "kernels/descent/normalise.hpp"
#include "kernels/objectives/slopes.hpp"

// The one backpropagation. Deltas are of each sample's own loss, and gradients are summed over the samples.
namespace swarmfit::SWARMFIT_BACKEND {

/// to = rows x weights, for this tick's samples.
SWARMFIT_FN void apply_weights(const Tick& tick, Matrix rows, int terms, Matrix weights, int columns,
                               Matrix to) {
  multiply({rows.data, rows.stride, false, weights.data, weights.stride, to.data, to.stride,
            tick.course.count, columns, terms},
           tick.share);
}

/// Adds the first `terms` columns of `rows`, times the deltas, to a gradient. A batch's first chunk starts
/// it.
SWARMFIT_FN void add_gradient(const Tick& tick, Matrix rows, int terms, Matrix deltas,
                              const Learned& learned) {
  const Matrix to = tick.at(learned.gradient);
  multiply(
      {rows.data, rows.stride, true, deltas.data, deltas.stride, to.data, to.stride, terms, learned.columns,
       tick.course.count, tick.course.first == tick.course.pass_first ? Into::replace : Into::add},
      tick.share);
}

/// The inputs, and the 1 of the bias unless normalisation takes its place.
SWARMFIT_FN int summed_inputs(const LayerSheets& sheets) {
  return sheets.layer.inputs + (sheets.normalised ? 0 : 1);
}

SWARMFIT_FN void forward_layer(const Tick& tick, int layer) {
  const LayerSheets& sheets = tick.plan.layers[layer];
  apply_weights(tick, tick.inputs_of(layer), summed_inputs(sheets), tick.at(sheets.weights.values),
                sheets.layer.units, tick.at(sheets.outputs));
}

template <bool Plain>
SWARMFIT_FN void activate_as(const Tick& tick, int layer, Activation activation) {
  const LayerSheets& sheets = tick.plan.layers[layer];
  const int units = sheets.layer.units;
  const Matrix outputs = tick.at(sheets.outputs);
  const Matrix slopes = tick.at(sheets.slopes);
  const bool learning = tick.learning();
  const Real dropout = learning ? static_cast<Real>(tick.plan.descent.dropout) : 0;
  const RandomStream draws = tick.stream(Purpose::dropout, tick.course.carry.step_clock, layer);
  for_cells(tick.share, tick.course.count, units, draws,
            Plain || !learning ? 0 : tick.course.first - tick.course.pass_first, [&](const Cell& cell) {
              Pack value = outputs[cell];
              if (!Plain && sheets.normalised) value = normalised(tick, sheets, cell, value);
              value = activated(activation, value);
              Pack slope = slope_of(activation, value);
              if (!Plain && dropout > 0) {
                const Pack mask = select(cell.uniform(0) < dropout, 0, 1 / (1 - dropout));
                value = value * mask;
                slope = slope * mask;
              }
              const Pack past = count_from(cell.column - units);
              outputs.set(cell, select(past < 0, value, select(past == 0, 1, 0)));
              if (learning) slopes.set(cell, slope);
            });
}

SWARMFIT_FN void activate_layer(const Tick& tick, int layer) {
  const LayerSheets& sheets = tick.plan.layers[layer];
  const Activation hidden = tick.plan.network.hidden;
  if (sheets.normalised || tick.plan.descent.dropout > 0) {
    activate_as<false>(tick, layer, hidden);
  } else if (hidden == Activation::logsig) {
    activate_as<true>(tick, layer, Activation::logsig);
  } else {
    activate_as<true>(tick, layer, hidden);
  }
  const Matrix outputs = tick.at(sheets.outputs);
  const int units = sheets.layer.units;
  if (units % kLanes == 0)
    for_items(tick.share, tick.course.count, [&](int row) { *place(outputs, row, units) = 1; });
  if (sheets.synthesiser.rows == 0 || !tick.learning()) return;
  const Matrix samples = tick.samples();
  for_values(tick.share, tick.course.count, tick.plan.network.outputs, [&](int row, int k) {
    *place(outputs, row, sheets.targets_at + k) = *place(samples, row, tick.plan.targets_at + k);
  });
}

/// The losses and the last layer's deltas. Their formulas have samples in the lanes, so values are turned.
SWARMFIT_FN void score_samples(const Tick& tick) {
  const NetworkView& network = tick.plan.network;
  const LayerSheets& last = tick.plan.layers[tick.depth() - 1];
  const Course& course = tick.course;
  const Matrix sums = tick.at(last.outputs);
  const Matrix samples = tick.samples();
  const Matrix deltas = tick.at(last.deltas);
  tick.packs(course.count, [&](int first) {
    const int count = min(kLanes, course.count - first);
    const auto turned = [&](const Sheet& sheet) {
      return Outputs{place(tick.at(sheet), 0, first), sheet.stride, kLanes};
    };
    const auto each_value = [&](auto body) {
      SWARMFIT_ROLLED
      for (int k = 0; k < network.outputs; ++k) {
        SWARMFIT_ROLLED
        for (int lane = 0; lane < count; ++lane) body(k, lane);
      }
    };
    const Outputs logits = turned(tick.plan.logits);
    const Outputs targets = turned(tick.plan.targets);
    const Outputs found = turned(tick.plan.output_deltas);
    if (tick.due(kForward)) {
      each_value([&](int k, int lane) {
        logits.at(k)[lane] = *place(sums, first + lane, k);
        targets.at(k)[lane] = *place(samples, first + lane, tick.plan.targets_at + k);
      });
      SWARMFIT_ROLLED
      for (int lane = 0; lane < count && network.weighted; ++lane)
        targets.at(network.outputs)[lane] =
            *place(samples, first + lane, tick.plan.targets_at + network.outputs);
    }
    Pack weights = network.weighted ? row_weights(network, targets.read_only()) : 1;
    if (tick.due(kScore)) {
      store(turned(tick.plan.row_losses).data,
            weights * pack_losses(network, logits.read_only(), targets.read_only()));
      if (tick.plan.search.target_accuracy > 0)
        store(turned(tick.plan.row_errors).data,
              misclassified(network, logits.read_only(), targets.read_only()));
    }
    if (!tick.due(kSeed)) return;
    if (course.seeded_output > 0) {
      // A weighted square is the square of an error times the weight's root.
      if (network.weighted) weights = sqrt(weights);
      through_output(network, logits.read_only(), found, [&](int k, Pack output) {
        if (k + 1 == course.seeded_output)
          store(turned(tick.plan.row_errors).data, weights * (output - targets[k]));
        return Pack(k + 1 == course.seeded_output ? 1 : 0);
      });
    } else if (course.composite) {
      composite_deltas(network, logits.read_only(), targets.read_only(), found);
    } else {
      loss_deltas(network, logits.read_only(), targets.read_only(), found);
    }
    SWARMFIT_ROLLED
    for (int k = 0; k < network.outputs && network.weighted; ++k) store(found.at(k), weights * found[k]);
    each_value([&](int k, int lane) { *place(deltas, first + lane, k) = found.at(k)[lane]; });
  });
}

/// Gives the layer its gradient, and the layer below the derivative by its outputs: the true one in `deltas`,
/// and a synthesiser's guess in `synthetic`.
SWARMFIT_FN void backward_layer(const Tick& tick, int layer) {
  const LayerSheets& sheets = tick.plan.layers[layer];
  const Matrix deltas = tick.at(sheets.deltas);
  if (tick.due(kGradient))
    add_gradient(tick, tick.inputs_of(layer), summed_inputs(sheets), deltas, sheets.weights);
  if (sheets.synthesiser.rows > 0)
    add_gradient(tick, tick.at(sheets.outputs), sheets.synthesiser.rows, tick.at(sheets.synthetic),
                 sheets.synthesiser);
  if (layer == 0) return;
  const LayerSheets& below = tick.plan.layers[layer - 1];
  apply_weights(tick, deltas, sheets.layer.units, tick.at(sheets.transposed), below.layer.units,
                tick.at(below.deltas));
  if (below.synthesiser.rows > 0) {
    apply_weights(tick, tick.at(below.outputs), below.synthesiser.rows, tick.at(below.synthesiser.values),
                  below.layer.units, tick.at(below.synthetic));
  }
}

/// With a synthesiser, the layer learns from its guess, and `synthetic` becomes the synthesiser's own deltas.
SWARMFIT_FN void apply_slopes(const Tick& tick, int layer) {
  const LayerSheets& sheets = tick.plan.layers[layer];
  const Matrix deltas = tick.at(sheets.deltas);
  const Matrix slopes = tick.at(sheets.slopes);
  const Matrix synthetic = tick.at(sheets.synthetic);
  const bool guessed = sheets.synthesiser.rows > 0;
  tick.cells(tick.course.count, sheets.layer.units, [&](const Cell& cell) {
    const Pack used = guessed ? synthetic[cell] : deltas[cell];
    if (guessed) synthetic.set(cell, 2 * (used - deltas[cell]));
    deltas.set(cell, used * slopes[cell]);
  });
}

}  // namespace swarmfit::SWARMFIT_BACKEND
