#include "src/model/model.hpp"

#include <cmath>
#include <ranges>

#include "kernels/cpu/cpu_network.hpp"

namespace swarmfit {

bool Model::has_probabilities() const {
  return schema.task == Task::classification && schema.coding == Coding::one_hot &&
         output != Activation::linear &&
         std::ranges::count(output_scaling.centre, 0) == std::ssize(output_scaling.centre);
}

std::vector<std::string> column_names(const Schema& schema, const std::vector<std::size_t>& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const std::size_t column : columns) names.push_back(schema.columns[column]);
  return names;
}

RowReader coded_rows(const std::vector<Input>& inputs, const Dataset& data) {
  const auto is_value = [](const Input& input) { return input.category == Input::kValue; };
  if (data.missing == 0 && data.schema.categories.empty() && std::ranges::all_of(inputs, is_value) &&
      std::ranges::equal(inputs, std::views::iota(std::size_t{0}, data.schema.features.size()), {},
                         &Input::feature))
    return rows_of(data.inputs);
  return [&](int row, std::span<double> values) {
    for (std::size_t k = 0; k < values.size(); ++k) values[k] = inputs[k].of(data.row(row));
  };
}

SampleTable scaled_rows(const Scaling& scaling, const RowReader& read, std::span<const int> rows,
                        int tile_rows) {
  // A tile is stored by columns, so a cache line's worth of rows goes in together.
  constexpr int kRowsAtOnce = 16;
  const std::size_t columns = scaling.centre.size();
  SampleTable packed(static_cast<int>(rows.size()), static_cast<int>(columns), tile_rows);
  std::vector<double> values(columns);
  std::vector<float> scaled(kRowsAtOnce * columns);
  for (int first = 0, count = 0; first < packed.rows(); first += count) {
    count = std::min({kRowsAtOnce, packed.rows() - first, tile_rows - first % tile_rows});
    for (int i = 0; i < count; ++i) {
      read(rows[first + i], values);
      for (std::size_t k = 0; k < columns; ++k) scaled[i * columns + k] = scaling.apply(k, values[k]);
    }
    float* to = packed.row_start(first);
    for (std::size_t k = 0; k < columns; ++k) {
      for (int i = 0; i < count; ++i) to[k * tile_rows + i] = scaled[i * columns + k];
    }
  }
  return packed;
}

void apply_model(const Model& model, const Dataset& data, std::span<const int> rows,
                 const std::function<void(int, std::span<const double>, int)>& use) {
  constexpr std::size_t kRowsAtOnce = 240;
  const InstructionSet& code = chosen_instruction_set();
  const Network network = model.network();
  const RowReader inputs = coded_rows(model.inputs, data);
  std::vector<double> outputs(network.outputs());
  while (!rows.empty()) {
    const std::span<const int> some = rows.first(std::min(kRowsAtOnce, rows.size()));
    const NetworkOutputs found = run_network(code, network, model.weights.data(),
                                             scaled_rows(model.input_scaling, inputs, some, code.tile_rows));
    for (int i = 0; i < found.outputs.rows(); ++i) {
      const float* logits = found.logits.row_start(i);
      const float* values = found.outputs.row_start(i);
      std::size_t label = 0;
      for (std::size_t k = 0; k < outputs.size(); ++k) {
        outputs[k] = model.output_scaling.undo(k, values[k * code.tile_rows]);
        if (logits[k * code.tile_rows] > logits[label * code.tile_rows]) label = k;
      }
      if (model.schema.coding == Coding::labels) {
        const auto classes = static_cast<double>(model.schema.classes.size());
        label = static_cast<std::size_t>(std::fmin(std::fmax(std::round(outputs.front()), 1), classes)) - 1;
      }
      use(some[i], outputs, static_cast<int>(label));
    }
    rows = rows.subspan(some.size());
  }
}

}  // namespace swarmfit
