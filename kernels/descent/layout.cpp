#include "kernels/descent/layout.hpp"

#include "kernels/descent/costs.hpp"
#include "kernels/descent/table.hpp"

namespace swarmfit {

DescentLayout::DescentLayout(const Job& job, int padding, int chunk_rows) : padding_(padding) {
  const Network& network = job.problem->network;
  plan_.descent = job.descent;
  plan_.search = job.search;
  plan_.network = network.logit_view();
  plan_.epoch_cost = descent_costs(job.descent, network, job.descent_rows()).epoch;
  plan_.table_stride = DescentTable::stride_for(network);
  plan_.targets_at = DescentTable::targets_column(network);

  // Wide layers take fewer rows at a time, so that memory follows the weights.
  constexpr int kMostValues = 1 << 24;
  int width = plan_.table_stride;
  for (const Layer& layer : network.layers()) width += layer.units;
  const int rows = job.descent_rows();
  const int batch = job.descent.batch > 0 ? static_cast<int>(job.descent.batch) : rows;
  plan_.chunk_rows = std::min({rows, chunk_rows, std::max(1, kMostValues / width)});
  if (job.descent.batch_norm > 0) plan_.chunk_rows = std::max(plan_.chunk_rows, batch);

  for (const Layer& layer : network.layers())
    layers_.push_back(lay_out(layer, &layer != &network.layers().back()));
  if (job.descent.batch > 0 && job.descent.shuffles) {
    plan_.gathered = sheet(std::min(batch, plan_.chunk_rows), plan_.table_stride + padding);
    plan_.chosen = sheet(1, plan_.chunk_rows);
  }
  for (Sheet* each : {&plan_.row_losses, &plan_.row_errors}) *each = sheet(1, plan_.chunk_rows);
  for (Sheet* each : {&plan_.logits, &plan_.targets, &plan_.output_deltas})
    *each = sheet(each == &plan_.targets ? network.target_columns() : network.outputs(), plan_.chunk_rows);
  list_ops();
}

DescentPlan DescentLayout::plan() const {
  DescentPlan plan = plan_;
  plan.layers = layers_.data();
  plan.ops = ops_.data();
  plan.op_count = static_cast<int>(ops_.size());
  return plan;
}

Sheet DescentLayout::sheet(int rows, int columns) {
  const Sheet placed{plan_.workspace_floats, round_up(columns, padding_)};
  plan_.workspace_floats += std::ptrdiff_t{rows} * placed.stride;
  return placed;
}

Learned DescentLayout::learned(int rows, int columns, int penalised_rows) {
  return {
      sheet(rows, columns), sheet(rows, columns), sheet(rows, columns), sheet(rows, columns), rows, columns,
      penalised_rows};
}

LayerSheets DescentLayout::lay_out(const Layer& layer, bool hidden) {
  const int rows = plan_.chunk_rows;
  const bool synthetic = hidden && plan_.descent.synthesiser_rate > 0;
  LayerSheets sheets{};
  sheets.layer = layer;
  sheets.normalised = hidden && plan_.descent.batch_norm > 0;
  sheets.weights = learned(layer.inputs + (sheets.normalised ? 2 : 1), layer.units, layer.inputs);
  if (!layers_.empty()) sheets.transposed = sheet(layer.units, layer.inputs);
  sheets.targets_at = round_up(layer.units + 1, padding_);
  sheets.outputs =
      sheet(rows, hidden ? sheets.targets_at + (synthetic ? plan_.network.outputs : 0) : layer.units);
  sheets.deltas = sheet(rows, layer.units);
  sheets.squares = sheet(kSquares, layer.units);
  if (hidden) sheets.slopes = sheet(rows, layer.units);
  if (synthetic) {
    sheets.synthesiser = learned(sheets.targets_at + plan_.network.outputs, layer.units, 0);
    sheets.synthetic = sheet(rows, layer.units);
  }
  if (sheets.normalised) {
    sheets.standardised = sheet(rows, layer.units);
    sheets.statistics = sheet(kStatistics, layer.units);
  }
  return sheets;
}

void DescentLayout::list_ops() {
  using enum OpKind;
  const int last = static_cast<int>(layers_.size()) - 1;
  const bool normalised = layers_.front().normalised;
  ops_ = {{OpKind::plan, 0, 0}};
  if (normalised) ops_.push_back({settle, 0, kSettle});
  ops_.insert(ops_.end(), {{keep, 0, kKeep}, {load, 0, kLoad}, {update, 0, kUpdate}});
  if (plan_.gathered.stride > 0) ops_.insert(ops_.end(), {{choose_rows, 0, kGather}, {gather, 0, kGather}});
  if (last > 0) ops_.push_back({transpose, 0, kTranspose});
  for (int layer = 0; layer <= last; ++layer) {
    ops_.push_back({forward, layer, kForward});
    if (layer == last) break;
    if (normalised) ops_.push_back({take_statistics, layer, kForward});
    ops_.push_back({activate, layer, kForward});
  }
  ops_.push_back({score, last, kScore | kSeed});
  for (int layer = last; layer >= 0; --layer) {
    if (layer < last) ops_.push_back({apply_slopes, layer, kBackward});
    if (layer < last && normalised) ops_.push_back({unnormalise, layer, kBackward});
    ops_.push_back({backward, layer, layer > 0 ? kBackward : kGradient});
  }
  ops_.push_back({weigh, 0, kWeigh});
}

double DescentLayout::work(const Op& op, int rows) const {
  // A cell of an elementwise stage takes as long as this many multiply-adds of a product.
  constexpr double kPerCell = 16;
  const Layer& layer = layers_[op.layer].layer;
  const auto synthesiser = [&](int k) {
    return k < 0 ? 0 : 1.0 * layers_[k].synthesiser.rows * layers_[k].synthesiser.columns;
  };
  double learned = plan_.search.dim;
  for (int k = 0; k < plan_.network.depth; ++k) learned += synthesiser(k);
  switch (op.kind) {
    case OpKind::plan:
      return 0;
    case OpKind::forward:
      return 1.0 * rows * (layer.inputs + 1) * layer.units;
    case OpKind::backward:
      return rows * ((layer.inputs + 1.0) * layer.units + synthesiser(op.layer) + synthesiser(op.layer - 1));
    case OpKind::gather:
      return kPerCell * rows * plan_.table_stride;
    case OpKind::transpose:
      return kPerCell * (plan_.search.dim - 1.0 * layer.inputs * layer.units);
    case OpKind::load:
    case OpKind::update:
      return kPerCell * learned;
    case OpKind::keep:
    case OpKind::weigh:
      return kPerCell * plan_.search.dim;
    default:
      return kPerCell * rows * layer.units;
  }
}

}  // namespace swarmfit
