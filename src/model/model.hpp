#pragma once

#include <functional>

#include "kernels/objectives/network.hpp"
#include "kernels/sample_table.hpp"
#include "src/data/input_coding.hpp"
#include "src/data/scaling.hpp"
#include "src/data/split.hpp"

namespace swarmfit {

/// Which rows of which table a model was kept from.
struct Provenance {
  std::string rows_hash;
  std::uint32_t seed = 0;
  RunId id = {};
  SplitRule split = {};
};

/// A trained network, and all that it takes to apply it to a user's table.
struct Model {
  Schema schema;
  std::vector<int> widths;
  Activation hidden = Activation::logsig;
  Activation output = Activation::logsig;
  Scaling input_scaling;
  Scaling output_scaling;  ///< By default, the identity for one-hot targets.
  std::vector<float> weights;
  std::vector<Input> inputs;
  std::optional<Provenance> provenance = {};

  /// Whether its outputs, shared out to sum to 1, can be read as the classes' probabilities.
  [[nodiscard]] bool has_probabilities() const;

  /// Running a network needs no loss.
  [[nodiscard]] Network network() const { return {widths, hidden, output, Loss::mse}; }
};

std::vector<std::string> column_names(const Schema& schema, const std::vector<std::size_t>& columns);

/// The network's inputs before scaling. Both arguments must outlive it.
RowReader coded_rows(const std::vector<Input>& inputs, const Dataset& data);

/// The given rows, scaled and packed.
SampleTable scaled_rows(const Scaling& scaling, const RowReader& read, std::span<const int> rows,
                        int tile_rows);

/// Calls `use(row, outputs, label)` for each of the rows, with the outputs in the user's units.
/// The label is the output with the largest logit, which tells apart outputs that have rounded to 1,
/// or if classes are coded as labels, the nearest to the one output.
void apply_model(const Model& model, const Dataset& data, std::span<const int> rows,
                 const std::function<void(int, std::span<const double>, int)>& use);

}  // namespace swarmfit
