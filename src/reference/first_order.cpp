// The loop over epochs and batches that trainb, trainc, SGD, Adam, RMSProp and DNI share.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "src/reference/backpropagation.hpp"
#include "src/reference/descent_draws.hpp"
#include "src/reference/descent_methods.hpp"
#include "src/reference/synthetic_gradients.hpp"
#include "src/reference/update_rules.hpp"

namespace swarmfit::reference {
namespace {

// What batch normalisation remembers of each hidden layer, for use after training.
class RunningStatistics {
 public:
  explicit RunningStatistics(const NetworkShape& shape) : layers_(layout_of(shape)), dim_(dim_of(shape)) {
    layers_.pop_back();
    for (const LayerLayout& layer : layers_) {
      means_.emplace_back(layer.units, 0.0);
      variances_.emplace_back(layer.units, 1.0);
    }
  }

  void add(const Pass& pass) {
    for (int l = 0; l < std::ssize(layers_); ++l) {
      const Pass::Record& record = pass.record(l);
      const auto rows = static_cast<double>(record.inputs.size());
      for (int u = 0; u < layers_[l].units; ++u) {
        means_[l][u] = 0.9 * means_[l][u] + 0.1 * record.mean[u];
        variances_[l][u] = 0.9 * variances_[l][u] + 0.1 * record.variance[u] * rows / (rows - 1);
      }
    }
  }

  // The plain network that gives the same outputs.
  Point folded_into(Point point) const {
    for (std::size_t l = 0; l < layers_.size(); ++l) {
      const LayerLayout& layer = layers_[l];
      for (int u = 0; u < layer.units; ++u) {
        const double scale = point[layer.gamma(u)] / std::sqrt(variances_[l][u] + kNormEpsilon);
        for (int i = 0; i < layer.inputs; ++i) point[layer.weight(u, i)] *= scale;
        point[layer.bias(u)] -= scale * means_[l][u];
      }
    }
    point.resize(dim_);
    return point;
  }

 private:
  std::vector<LayerLayout> layers_;
  int dim_;
  Rows means_, variances_;
};

// The rows of each step of an epoch.
std::vector<std::vector<int>> batches_of(const DescentSetup& setup, const DescentDraws& draws, int epoch) {
  const int n = row_count(setup), size = batch_rows(setup);
  std::vector<int> order(n);
  std::iota(order.begin(), order.end(), 0);
  if (size < n && setup.method != "trainc") order = draws.order(epoch, n);

  std::vector<std::vector<int>> batches;
  for (int first = 0; first < n; first += size) {
    batches.emplace_back(order.begin() + first, order.begin() + std::min(first + size, n));
  }
  // One row has no variance.
  if (parameter(setup, "batch_norm") != 0 && batches.back().size() == 1) batches.pop_back();
  return batches;
}

Rows picked(const Rows& table, const std::vector<int>& rows) {
  Rows result(rows.size());
  std::ranges::transform(rows, result.begin(), [&](int row) { return table[row]; });
  return result;
}

std::vector<Rows> dropout_masks(const DescentSetup& setup, const DescentDraws& draws, int step, int rows) {
  const double p = parameter(setup, "dropout");
  std::vector<Rows> masks;
  for (int l = 0; p > 0 && l + 2 < std::ssize(setup.network.widths); ++l) {
    const int units = setup.network.widths[l + 1];
    Rows& mask = masks.emplace_back(rows, Point(units));
    for (int r = 0; r < rows; ++r) {
      for (int u = 0; u < units; ++u) mask[r][u] = draws.dropout(step, l, r, u, units) < p ? 0 : 1 / (1 - p);
    }
  }
  return masks;
}

}  // namespace

Point first_order(const DescentSetup& setup) {
  const NetworkShape& shape = setup.network;
  const DescentDraws draws(setup.seed, setup.run, setup.fold);
  const bool batch_norm = parameter(setup, "batch_norm") != 0;
  Point point = setup.start;
  if (batch_norm) point.insert(point.end(), hidden_units(shape), 1.0);
  RunningStatistics statistics(shape);
  const UpdateRule update = update_rule(setup, parameter(setup, "learning_rate"), point.size());
  std::optional<Synthesisers> synthesisers;
  if (setup.method == "dni") synthesisers.emplace(setup);

  int step = 0;
  for (int epoch = 0; epoch < setup.epochs; ++epoch) {
    for (const std::vector<int>& rows : batches_of(setup, draws, epoch)) {
      const std::vector<Rows> masks = dropout_masks(setup, draws, step++, static_cast<int>(rows.size()));
      const Pass pass(shape, point, picked(setup.inputs, rows), masks, batch_norm);
      if (batch_norm) statistics.add(pass);
      const Rows targets = picked(setup.targets, rows);
      const Rows deltas = pass.output_deltas(targets, uses_composite(setup, epoch));
      Point gradient =
          synthesisers ? synthesisers->guess_and_learn(pass, deltas, targets) : pass.gradient_from(deltas);
      add_l2_gradient(shape, setup.l2, point, gradient);
      const Point before = point;
      update(point, gradient);
      const double left = 1 - static_cast<double>(epoch) / setup.epochs;
      const double cooldown = parameter(setup, "cooldown");
      for (std::size_t j = 0; j < point.size() && left < cooldown; ++j)
        point[j] = std::lerp(before[j], point[j], left / cooldown);
    }
  }
  return batch_norm ? statistics.folded_into(point) : point;
}

}  // namespace swarmfit::reference
