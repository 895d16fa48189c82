#include "kernels/cpu/cpu_network.hpp"

#include "kernels/cpu/share_work.hpp"
#include "kernels/objectives/totals.hpp"

namespace swarmfit {
namespace {

/// Few enough rows to stay in the L2 cache while all agents pass over them. Sums are taken block by
/// block, so this must not depend on the threads or the processor. A step is whole tiles on every instruction
/// set.
int rows_per_block(const Network& network) {
  constexpr int kCachedValues = 150'000;
  constexpr int kStep = 240;
  constexpr int kMostSteps = 10;
  return kStep * std::clamp(kCachedValues / kStep / (network.inputs() + network.outputs()), 1, kMostSteps);
}

RowBlock row_block(const InstructionSet& code, const Network& network, const float* inputs, int rows,
                   int sums) {
  thread_local AlignedVector<float> scratch;
  const int first = network.buffer_units(0);
  const int second = network.buffer_units(1);
  const auto tile_rows = static_cast<std::size_t>(code.tile_rows);
  scratch.resize(std::max(scratch.size(), tile_rows * (first + second + sums)));
  return {inputs,
          rows,
          {scratch.data(), scratch.data() + tile_rows * first},
          {first, second},
          scratch.data() + tile_rows * (first + second)};
}

}  // namespace

NetworkObjective::NetworkObjective(const InstructionSet& code, const std::shared_ptr<const LiveInputs>& data,
                                   Crew& crew)
    : code_(code), data_(data), crew_(crew) {}

void NetworkObjective::score_block(const NetworkView& view, int block, const float* points, int stride,
                                   int count, float* sums) const {
  const Network& network = data_->network();
  const TrainingSet& set = data_->rows();
  const int block_rows = rows_per_block(network);
  const int first = block * block_rows;
  const RowBlock rows = row_block(code_, network, set.inputs.row_start(first),
                                  std::min(block_rows, set.inputs.rows() - first), view.sums);
  if (!data_->narrowed())
    return code_.score(view, rows, set.targets.row_start(first), points, stride, count, sums);
  thread_local AlignedVector<float> narrow;
  narrow.resize(network.dim());
  for (int agent = 0; agent < count; ++agent, points += stride, sums += view.sums) {
    data_->narrow(points, narrow.data());
    code_.score(view, rows, set.targets.row_start(first), narrow.data(), 0, 1, sums);
  }
}

void NetworkObjective::score(const float* points, int stride, int count, float* losses) {
  const Network& network = data_->network();
  score_as(network.scoring_view(), network.loss_divisor(data_->rows().inputs.rows()), points, stride, count,
           losses);
}

float NetworkObjective::error_rate(const float* point) {
  float share = 0;
  score_as(data_->network().grading_view(), data_->rows().inputs.rows(), point, 0, 1, &share);
  return share;
}

void NetworkObjective::score_as(const NetworkView& view, double divisor, const float* points, int stride,
                                int count, float* losses) {
  constexpr double kNanosecondsPerWeight = 0.01;
  const int rows = data_->rows().inputs.rows();
  const int blocks = ceil_div(rows, rows_per_block(data_->network()));
  const std::size_t sums = view.sums;
  block_sums_.resize(sums * blocks * count);

  // An item is one agent on one block.
  const double each = kNanosecondsPerWeight * data_->network().dim() * rows / blocks;
  share_work(crew_, blocks * count, each, [&](int begin, int end) {
    while (begin < end) {
      const std::ptrdiff_t agent = begin % count;
      const int agents = std::min(end - begin, count - begin % count);
      score_block(view, begin / count, points + agent * stride, stride, agents, &block_sums_[sums * begin]);
      begin += agents;
    }
  });

  const double share = 1 / divisor;
  for (int agent = 0; agent < count; ++agent) {
    losses[agent] = static_cast<float>(loss_of_sums(view, share, [&](int k) {
      double total = 0;
      for (std::size_t at = sums * agent + k; at < block_sums_.size(); at += sums * count)
        total += block_sums_[at];
      return total;
    }));
  }
}

NetworkOutputs run_network(const InstructionSet& code, const Network& network, const float* point,
                           const SampleTable& inputs) {
  [[maybe_unused]] const FlushDenormals flush;
  NetworkOutputs result{{inputs.rows(), network.outputs(), code.tile_rows},
                        {inputs.rows(), network.outputs(), code.tile_rows}};
  code.predict(network.logit_view(), row_block(code, network, inputs.row_start(0), inputs.rows(), 0), point,
               result.logits.row_start(0), result.outputs.row_start(0));
  return result;
}

}  // namespace swarmfit
