#pragma once

#include "kernels/cuda/fused_kernel.hpp"
#include "kernels/objectives/losses.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// Groups of `agent_lanes` threads take an agent each, and a thread takes four rows at a time through all
/// layers.
template <bool Grading, bool Tallies = false>
SWARMFIT_CALLED void score_in_block(const FusedArguments& fused) {
  constexpr int kTileUnits = 4;
  std::byte* state = working_memory(fused).state;
  const Search& search = fused.batch.search;
  const NetworkView network = Grading ? fused.grading : fused.network;
  const int count =
      Grading ? (awaits_grade(progress_of(state)) ? 1 : 0) : admitted(search, progress_of(state));
  // All must have read the progress before one of them writes the grade.
  if (Grading) block::barrier();
  const int rows = fused.batch.runs[block::x()].rows;
  const int column_stride = fused.tables.column_stride;
  const std::ptrdiff_t table = fused.tables.shared ? 0 : offset(block::x(), column_stride);
  const Inputs inputs{fused.tables.inputs + table * network.inputs, column_stride, kLanes};
  const Inputs targets{fused.tables.targets + table * network.target_columns, column_stride, kLanes};
  const auto buffer = [&](int at) {
    return Outputs{reinterpret_cast<Real*>(block::shared() + at), block::size() * kLanes, kLanes}.from(
        0, block::rank());
  };

  const auto tally = [&](int k) -> Real& {
    return reinterpret_cast<Real*>(block::shared() + fused.buffer_at[2])[k * block::size() + block::rank()];
  };

  const int lanes = fused.agent_lanes;
  for (int first = 0; first < count; first += block::size() / lanes) {
    const int agent = first + block::rank() / lanes;
    Pack total = 0;
    for (int k = 0; Tallies && k < network.sums; ++k) tally(k) = 0;
    for (int pack = block::rank() % lanes; agent < count && pack * kLanes < rows; pack += lanes) {
      const Real* point = reinterpret_cast<const Real*>(block::shared()) +
                          offset(Grading ? progress_of(state).best_slot : agent, search.stride);
      const Inputs logits = forward<kTileUnits, 1>(network, point, inputs.from(0, pack),
                                                   buffer(fused.buffer_at[0]), buffer(fused.buffer_at[1]));
      if (Tallies) {
        tally_classes(network, logits, targets.from(0, pack), rows - pack * kLanes,
                      [&](int k, Pack terms) { tally(k) += fold_lanes(terms, Add{}); });
      } else {
        total = total + sample_losses(network, logits, targets.from(0, pack), rows - pack * kLanes);
      }
    }
    const auto sum = [&](int k) {
      return block::combine_lanes(Tallies ? tally(k) : fold_lanes(total, Add{}), Add{}, lanes);
    };
    const double share = Grading ? 1.0 / rows : fused.batch.runs[block::x()].loss_share;
    const double loss = Tallies ? loss_of_sums(network, share, sum) : sum(0) * share;
    if (agent >= count || block::rank() % lanes != 0) continue;
    if (Grading) {
      note_grade(search, progress_of(state), loss);
    } else {
      losses_of<Real>(search, state)[agent] = static_cast<Real>(loss);
    }
  }
}

struct FusedNetwork {
  static constexpr int kBlocksAtOnce = 2;

  template <StageKind Kind>
  SWARMFIT_FN static void apply(const FusedArguments& fused) {
    if (Kind == StageKind::score && fused.network.loss == Loss::macro_f1)
      return score_in_block<false, true>(fused);
    score_in_block<Kind == StageKind::grade>(fused);
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
