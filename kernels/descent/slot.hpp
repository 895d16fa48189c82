#pragma once

#include "kernels/descent/ledger.hpp"
#include "kernels/objectives/network.hpp"

// The plain data of a descent in progress. A slot is the memory of one; it serves one descent after another.
// Tables here have a row for each sample or input, and units lie along the row, in the lanes.
namespace swarmfit {

/// The place of a table in a slot's workspace, in floats.
struct Sheet {
  std::ptrdiff_t at = 0;
  int stride = 0;
};

/// A table of learned numbers, and three like it for the gradient and the optimiser.
struct Learned {
  Sheet values, gradient, first, second;
  int rows = 0;
  int columns = 0;
  int penalised_rows = 0;
};

/// Rows of LayerSheets::statistics.
enum Statistic {
  kMean,
  kInverseDeviation,
  kRunningMean,
  kRunningVariance,
  kTallyMean,
  kTallyVariance,
  kStatistics
};

/// Rows of LayerSheets::squares.
enum Square { kWeightSquares, kOtherSquares, kGradientSquares, kSquares };

struct LayerSheets {
  Layer layer;
  bool normalised;
  Learned weights;      ///< A row for each input, the biases, and if normalised, the gains.
  Learned synthesiser;  ///< A row for each column of `outputs`.
  Sheet transposed;
  Sheet outputs;  ///< Hidden layers' rows end in a 1, and for a synthesiser, the targets at `targets_at`.
  int targets_at;
  Sheet slopes, deltas, synthetic, standardised, statistics, squares;
};

/// The place in an agent's vector of a value of a layer's table. Row `inputs` is the biases.
SWARMFIT_FN std::ptrdiff_t agent_index(const Layer& layer, int row, int unit) {
  return row < layer.inputs ? layer.weights_at + std::ptrdiff_t{unit} * layer.inputs + row
                            : layer.biases_at + unit;
}

/// What a stage does. Each belongs to one Duty, and a tick skips those that are not due.
enum class OpKind {
  plan,
  settle,
  keep,
  load,
  update,
  choose_rows,
  gather,
  transpose,
  forward,
  take_statistics,
  activate,
  score,
  backward,
  apply_slopes,
  unnormalise,
  weigh
};

enum Duty : std::uint32_t {
  kSettle = 1U << 1U,
  kKeep = 1U << 2U,
  kLoad = 1U << 3U,
  kUpdate = 1U << 4U,
  kGather = 1U << 5U,
  kTranspose = 1U << 6U,
  kForward = 1U << 7U,
  kScore = 1U << 8U,
  kSeed = 1U << 9U,
  kBackward = 1U << 10U,
  kGradient = 1U << 11U,  ///< Going backward also gives the weights' gradient.
  kWeigh = 1U << 12U,
};

struct Op {
  OpKind kind;
  int layer;
  std::uint32_t duty;
};

/// What the rows of a tick are for.
enum class Pass : std::int32_t { none, opening, closing, tally, measure, validate, learn };

/// The constants of one update.
struct Stride {
  float share;  ///< 1 / the rows of the batch.
  float rate;
  float synthesiser_rate;
  float momentum;
  float decay;
  float gain;  ///< 1 - decay.
  float correction;
  float epsilon;
  float weight_decay;  ///< These three are SARPROP's.
  float small_step;
  float jitter;
  std::uint32_t clock;
};

/// What outlasts a descent in its slot.
struct Carry {
  double momentum_power;
  double decay_power;
  std::int64_t updates;  ///< Since the optimiser's state was zeroed.
  /// These address the draws, so they never go back.
  std::uint32_t step_clock;
  std::uint32_t epoch_clock;
};

/// Where a descent stands, and what its current tick does.
struct alignas(kStateAlignment) Course {
  Ledger ledger;
  Carry carry;

  std::uint32_t duties;
  Pass pass;
  int pass_first, pass_end;  ///< Places in the epoch's order, or rows of the table.
  int first, count;          ///< The part of them in this tick.
  int position;              ///< Of the next batch in the epoch.
  int tallied;               ///< The layer whose statistics this pass takes,
  int settled;               ///< and the one whose statistics this tick installs.
  int seeded_output;         ///< For a Jacobian: 1 + the output to differentiate. 0 is the loss.
  bool entering;             ///< Those statistics are the start's, whose function must not change.
  bool settles_entry;
  bool judged;  ///< The current weights.
  bool holds_gradient;
  bool composite;
  double loss_sum, error_sum, gradient_norm;
  Reading reading;
  Stride stride;
  RandomWords order_keys;
};

/// What the descents of a job share.
struct DescentPlan {
  Descent descent;
  Search search;
  NetworkView network;  ///< Of the logits. Its `layers` are not used.
  const LayerSheets* layers;
  const Op* ops;
  int op_count;
  double epoch_cost;
  int chunk_rows;  ///< The most in a tick.
  int table_stride;
  int targets_at;  ///< A row of the table is the inputs, a 1, and at this column the targets.
  std::ptrdiff_t workspace_floats;
  Sheet gathered, chosen, row_losses, row_errors;
  Sheet logits, targets, output_deltas;  ///< These three have a row for each output.
};

/// The validation rows follow the training rows.
struct TableView {
  RunId id;
  const float* values;
  int rows;
  int validation_rows;
};

struct Slot {
  TableView table;
  Course* course;
  float* workspace;
  float* point;  ///< The start, and then the weights that are kept, in an agent's order.
  CurvePoint* curve;
};

}  // namespace swarmfit
