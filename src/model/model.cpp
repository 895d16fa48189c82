#include "src/model/model.hpp"

#include <cmath>

#include "kernels/cpu/cpu_network.hpp"

namespace swarmfit {

SampleTable scaled_rows(const Scaling& scaling, std::span<const double> table, std::span<const int> rows,
                        int tile_rows) {
  const std::size_t columns = scaling.centre.size();
  SampleTable packed(static_cast<int>(rows.size()), static_cast<int>(columns), tile_rows);
  for (int i = 0; i < packed.rows(); ++i) {
    float* to = packed.row_start(i);
    for (std::size_t k = 0; k < columns; ++k)
      to[k * tile_rows] = scaling.apply(k, table[rows[i] * columns + k]);
  }
  return packed;
}

void apply_model(const Model& model, std::span<const double> inputs, std::span<const int> rows,
                 const std::function<void(int, std::span<const double>, int)>& use) {
  constexpr std::size_t kRowsAtOnce = 240;
  const InstructionSet& code = chosen_instruction_set();
  const Network network = model.network();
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
