#pragma once

#include <memory>

#include "kernels/cpu/cpu_run.hpp"
#include "kernels/cpu/live_inputs.hpp"

namespace swarmfit {

/// A network's loss on a training set, which is packed for `code`. It keeps references to its arguments,
/// so `data` may point to other rows from one batch to the next.
class NetworkObjective final : public ObjectiveOf<float> {
 public:
  NetworkObjective(const InstructionSet& code, const std::shared_ptr<const LiveInputs>& data, Crew& crew);

  void score(const float* points, int stride, int count, float* losses) override;
  float error_rate(const float* point) override;

 private:
  void score_as(const NetworkView& view, double divisor, const float* points, int stride, int count,
                float* losses);
  void score_block(const NetworkView& view, int block, const float* points, int stride, int count,
                   float* sums) const;

  const InstructionSet& code_;
  const std::shared_ptr<const LiveInputs>& data_;
  Crew& crew_;
  std::vector<float> block_sums_;
};

struct NetworkOutputs {
  SampleTable logits;  ///< The last layer before its activation.
  SampleTable outputs;
};

NetworkOutputs run_network(const InstructionSet& code, const Network& network, const float* point,
                           const SampleTable& inputs);

}  // namespace swarmfit
