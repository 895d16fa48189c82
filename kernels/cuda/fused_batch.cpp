#include "kernels/cuda/batch.hpp"

namespace swarmfit {
namespace {

class FusedBatch final : public GpuBatch {
 public:
  FusedBatch(Device& device, Stream& stream, const Job& job, std::span<const RunId> runs,
             const FusedPlan& plan)
      : GpuBatch(device, stream, job, runs, static_cast<int>(runs.size())), plan_(plan) {
    device.prepare(program_.fused);
  }

  void advance(int steps) override {
    launch(program_.fused, {runs(), 1, plan_.threads, plan_.shared_bytes},
           FusedArguments{batch_,
                          network_,
                          grading_,
                          tables_,
                          steps,
                          plan_.agent_lanes,
                          {plan_.buffer_at[0], plan_.buffer_at[1], plan_.buffer_at[2]},
                          plan_.state_at,
                          function_});
  }

 private:
  void score(int /*slots*/, bool /*grading*/) override { advance(0); }

  FusedPlan plan_;
};

}  // namespace

std::unique_ptr<GpuBatch> make_fused_batch(Device& device, Stream& stream, const Job& job,
                                           std::span<const RunId> runs, const FusedPlan& plan) {
  return std::make_unique<FusedBatch>(device, stream, job, runs, plan);
}

}  // namespace swarmfit
