#pragma once

#include "kernels/descent/backprop.hpp"
#include "kernels/descent/batch_rows.hpp"
#include "kernels/descent/pilot.hpp"
#include "kernels/descent/weights.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// Each stage is a function of its own, so that none holds registers during another.
template <OpKind Kind>
SWARMFIT_CALLED void do_op(const DescentPlan& plan, const Slot& slot, Share share, int layer) {
  const Tick tick{plan, slot, share};
  if constexpr (Kind == OpKind::plan) {
    const Team team;
    Pilot(tick).take_sums(team);
    team.once([&] { Pilot(tick).steer(); });
  }
  if constexpr (Kind == OpKind::settle) settle_statistics(tick);
  if constexpr (Kind == OpKind::keep) keep_weights(tick);
  if constexpr (Kind == OpKind::load) load_weights(tick);
  if constexpr (Kind == OpKind::update) update_weights(tick);
  if constexpr (Kind == OpKind::choose_rows) choose_rows(tick);
  if constexpr (Kind == OpKind::gather) gather_rows(tick);
  if constexpr (Kind == OpKind::transpose) transpose_weights(tick);
  if constexpr (Kind == OpKind::forward) forward_layer(tick, layer);
  if constexpr (Kind == OpKind::take_statistics) take_statistics(tick, layer);
  if constexpr (Kind == OpKind::activate) activate_layer(tick, layer);
  if constexpr (Kind == OpKind::score) score_samples(tick);
  if constexpr (Kind == OpKind::backward) backward_layer(tick, layer);
  if constexpr (Kind == OpKind::apply_slopes) apply_slopes(tick, layer);
  if constexpr (Kind == OpKind::unnormalise) unnormalise(tick, layer);
  if constexpr (Kind == OpKind::weigh) weigh(tick);
}

/// The plan is for one team. Any other stage may be shared, and reads nothing that it writes elsewhere.
template <int Kind = 0>
SWARMFIT_FN void apply_op(const DescentPlan& plan, const Slot& slot, Op op, Share share) {
  if (op.kind == static_cast<OpKind>(Kind))
    return do_op<static_cast<OpKind>(Kind)>(plan, slot, share, op.layer);
  if constexpr (static_cast<OpKind>(Kind) != OpKind::weigh) apply_op<Kind + 1>(plan, slot, op, share);
}

}  // namespace swarmfit::SWARMFIT_BACKEND
