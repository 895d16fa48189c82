#include "kernels/solvers/surface.hpp"

#include "kernels/descent/costs.hpp"

namespace swarmfit {

Surface::Surface(const Network& network, CpuSlot& slot)
    : network_(network),
      slot_(slot),
      plan_(slot.plan()),
      course_(*slot.view().course),
      penalised_(network.dim()) {
  places_.reserve(network.dim());
  for (const LayerSheets& sheets : std::span(plan_.layers, plan_.network.depth)) {
    const Layer& layer = sheets.layer;
    for (int unit = 0; unit < layer.units; ++unit) {
      for (int row = 0; row <= layer.inputs; ++row) {
        const std::ptrdiff_t cell = std::ptrdiff_t{row} * sheets.weights.values.stride + unit;
        penalised_[std::ssize(places_)] = row < layer.inputs ? 1 : 0;
        places_.push_back({agent_index(layer, row, unit), sheets.weights.values.at + cell,
                           sheets.weights.gradient.at + cell});
      }
    }
  }
}

const float* Surface::at(const Sheet& sheet, int row) const {
  return slot_.view().workspace + sheet.at + std::ptrdiff_t{row} * sheet.stride;
}

Vector Surface::start() const {
  return Vector::NullaryExpr(network_.dim(),
                             [&](Eigen::Index k) { return slot_.view().point[places_[k].agent]; });
}

void Surface::load(const Vector& weights) {
  for (int k = 0; k < weights.size(); ++k)
    slot_.view().workspace[places_[k].value] = static_cast<float>(weights[k]);
}

void Surface::pass(int first, int count, std::uint32_t duties, const std::function<void()>& after) {
  course_.pass = (duties & kBackward) != 0 ? Pass::learn : Pass::measure;
  course_.pass_first = first;
  course_.pass_end = first + count;
  for (course_.first = first; course_.first < course_.pass_end; course_.first += course_.count) {
    course_.count = std::min(plan_.chunk_rows, course_.pass_end - course_.first);
    course_.duties = duties | (course_.pass == Pass::learn && course_.first == first ? kTranspose : 0U);
    course_.seeded_output = (duties & kScore) != 0 ? 0 : 1;
    slot_.do_duties();
    after();
  }
}

Reading Surface::score(int first, int count, std::uint32_t duties) {
  Reading reading{.loss = 0, .error_rate = 0};
  pass(first, count, kForward | kScore | duties, [&] {
    const auto total = [&](const Sheet& sheet) {
      return Eigen::Map<const Eigen::VectorXf>(at(sheet), course_.count).cast<double>().sum();
    };
    reading.loss += total(plan_.row_losses) / network_.loss_divisor(count);
    if (plan_.search.target_accuracy > 0) reading.error_rate += total(plan_.row_errors) / count;
  });
  return reading;
}

Reading Surface::with_penalty(Reading reading, const Vector& weights) const {
  if (l2() > 0) reading.loss += l2() / 2 * weights.cwiseAbs2().dot(penalised_);
  // A saturated unit can hide weights that have overflowed.
  if (std::isnan(reading.loss) || !std::isfinite(static_cast<float>(weights.squaredNorm())))
    reading.loss = INFINITY;
  return reading;
}

Reading Surface::measure(const Vector& weights) {
  ++ledger().spent;
  ++ledger().counts.losses;
  load(weights);
  return with_penalty(score(0, rows(), 0), weights);
}

Reading Surface::differentiate(const Vector& weights, Vector& gradient) {
  ledger().spent += kGradientCost;
  ++ledger().counts.gradients;
  load(weights);
  const Reading reading = score(0, rows(), kSeed | kBackward | kGradient);
  const double share = 1.0 / rows();
  gradient.resize(weights.size());
  for (int k = 0; k < weights.size(); ++k)
    gradient[k] = share * slot_.view().workspace[places_[k].gradient] + l2() * penalised_[k] * weights[k];
  return with_penalty(reading, weights);
}

void Surface::take_factors(int output) {
  const auto widen = slot_.code().widen;
  for (int k = 0; k < plan_.network.depth; ++k) {
    LayerFactors& layer = jacobian_.layers[k];
    const Sheet& deltas = plan_.layers[k].deltas;
    widen(at(deltas), deltas.stride, layer.deltas_of(output), layer.deltas.stride(), course_.count,
          layer.deltas.columns());
    if (output > 0) continue;
    const float* inputs = k == 0
                              ? slot_.view().table.values + std::ptrdiff_t{course_.first} * plan_.table_stride
                              : at(plan_.layers[k - 1].outputs);
    widen(inputs, k == 0 ? plan_.table_stride : plan_.layers[k - 1].outputs.stride, layer.inputs[0],
          layer.inputs.stride(), course_.count, layer.inputs.columns());
  }
  LayerFactors& errors = jacobian_.layers.back();
  for (int row = 0; row < course_.count; ++row)
    errors.deltas_of(output)[row * errors.deltas.stride()] = at(plan_.row_errors)[row];
}

void Surface::for_each_jacobian_block(const Vector& weights,
                                      const std::function<void(const JacobianRows&)>& use) {
  ++ledger().counts.jacobians;
  load(weights);
  if (jacobian_.layers.empty()) jacobian_ = JacobianRows::room_for(network_, plan_.chunk_rows);
  pass(0, rows(), kForward | kSeed | kBackward, [&] {
    for (int output = 0; output < network_.outputs(); ++output) {
      course_.seeded_output = output + 1;
      course_.duties = kSeed | kBackward;
      if (output > 0) slot_.do_duties();
      take_factors(output);
    }
    jacobian_.count = course_.count;
    use(jacobian_);
  });
}

void Surface::judge(const Vector& weights, Reading reading) {
  const Slot& slot = slot_.view();
  if (slot.table.validation_rows > 0 && ledger().order.watch != Watch::nothing) {
    load(weights);
    reading.validation = std::fmin(score(rows(), slot.table.validation_rows, 0).loss, INFINITY);
  }
  if (!ledger().judge(descent(), plan_.search, reading, slot.curve)) return;
  for (int k = 0; k < weights.size(); ++k) slot.point[places_[k].agent] = static_cast<float>(weights[k]);
}

void Surface::end_epoch(const Vector& weights, const Reading& reading) {
  ++ledger().steps;
  ++ledger().counts.epochs;
  judge(weights, reading);
}

}  // namespace swarmfit
