#include "kernels/cuda/block.hpp"
#include "kernels/cuda/staged_batch.hpp"

namespace swarmfit {
namespace {

class FunctionBatch final : public StagedBatch {
 public:
  FunctionBatch(Device& device, Stream& stream, const Job& job, std::span<const RunId> runs)
      : StagedBatch(device, stream, job, runs, static_cast<int>(runs.size())) {}

 private:
  void score(int slots, bool /*grading*/) override {
    LaunchShape shape = spread(std::int64_t{slots} * block::kWarp, runs(), device_.properties());
    shape.shared_bytes = sizeof(double) * function_.most_rows * (shape.threads / block::kWarp);
    launch(device_.kernels().functions.score, shape, FunctionArguments{batch_, function_});
  }
};

}  // namespace

std::unique_ptr<GpuBatch> make_function_batch(Device& device, Stream& stream, const Job& job,
                                              std::span<const RunId> runs) {
  return std::make_unique<FunctionBatch>(device, stream, job, runs);
}

}  // namespace swarmfit
