#include "kernels/cuda/block.hpp"
#include "kernels/cuda/staged_batch.hpp"

namespace swarmfit {
namespace {

class GemmBatch final : public StagedBatch {
 public:
  GemmBatch(Device& device, Stream& stream, const Job& job, std::span<const RunId> runs, const GemmPlan& plan)
      : StagedBatch(device, stream, job, runs, plan.group),
        plan_(plan),
        values_{allocate<float>(plan.buffer_values[0]), allocate<float>(plan.buffer_values[1])},
        packed_(zeroed<float>(plan.packed_values)),
        chunk_sums_(zeroed<float>(plan.sum_values)) {}

 private:
  void launch_over(std::int64_t items, Kernel kernel, const TileArguments& tile) {
    launch(kernel, spread(items, runs(), device_.properties()), tile);
  }

  void score(int slots, bool grading) override {
    const GpuKernels& kernels = device_.kernels();
    TileArguments tile{};
    tile.batch = batch_;
    tile.network = grading ? grading_ : network_;
    tile.points = grading ? best_of<float>(batch_.states) : static_cast<float*>(batch_.proposals);
    tile.run_stride =
        static_cast<std::ptrdiff_t>((grading ? layout_.state_bytes : layout_.proposal_bytes) / sizeof(float));
    tile.grading = grading;
    tile.tables = tables_;
    tile.chunk_sums = chunk_sums_;
    tile.chunks = plan_.chunks;
    for (; tile.first_agent < slots; tile.first_agent += tile.agents) {
      tile.agents = std::min(plan_.tile_agents, slots - tile.first_agent);
      tile.layer = job_.problem->network.layers().front();
      tile.values = packed_;
      launch_over(std::int64_t{tile.agents} * tile.layer.inputs * tile.layer.units, kernels.pack_weights,
                  tile);
      tile.first_chunk = 0;
      for (tile.first_row = 0; tile.first_row < layout_.padded_rows; tile.first_row += tile.rows) {
        tile.rows = std::min(plan_.tile_rows, layout_.padded_rows - tile.first_row);
        score_tile(tile);
        tile.first_chunk += plan_.tile_chunks;
      }
    }
    launch_over(slots, kernels.finish_losses, tile);
  }

  void score_tile(TileArguments tile) {
    const std::vector<Layer>& layers = job_.problem->network.layers();
    for (std::size_t k = 0; k < layers.size(); ++k) {
      tile.layer = layers[k];
      tile.values = values_[k % 2];
      stream_.gemm(k == 0 ? first_layer(tile) : later_layer(tile, values_[(k - 1) % 2]));
      if (k + 1 < layers.size()) {
        launch_over(std::int64_t{tile.agents} * tile.layer.units * tile.rows / kGpuLanes,
                    device_.kernels().activate_layer, tile);
      }
    }
    launch_over(std::int64_t{tile.agents} * ceil_div(tile.rows, kLossChunkRows) * block::kWarp,
                device_.kernels().sum_chunks, tile);
  }

  /// One product for all agents that share their rows.
  [[nodiscard]] GemmCall first_layer(const TileArguments& tile) const {
    const int products = tables_.shared ? 1 : plan_.group;
    const int columns = plan_.group / products * tile.agents * tile.layer.units;
    const int inputs = tile.layer.inputs;
    return {.m = tile.rows,
            .n = columns,
            .k = inputs,
            .a = tables_.inputs + tile.first_row,
            .lda = tables_.column_stride,
            .stride_a = 1LL * tables_.column_stride * inputs,
            .b = packed_,
            .ldb = inputs,
            .stride_b = 1LL * inputs * columns,
            .c = tile.values,
            .ldc = tile.rows,
            .stride_c = 1LL * tile.rows * columns,
            .count = products};
  }

  /// One product for each agent, with its weights read in place.
  [[nodiscard]] GemmCall later_layer(const TileArguments& tile, const float* below) const {
    const long long stride = batch_.search.stride;
    return {.m = tile.rows,
            .n = tile.layer.units,
            .k = tile.layer.inputs,
            .a = below,
            .lda = tile.rows,
            .stride_a = 1LL * tile.rows * tile.layer.inputs,
            .b = tile.points + tile.first_agent * stride + tile.layer.weights_at,
            .ldb = tile.layer.inputs,
            .stride_b = tile.agents == 1 ? tile.run_stride : stride,
            .c = tile.values,
            .ldc = tile.rows,
            .stride_c = 1LL * tile.rows * tile.layer.units,
            .count = plan_.group * tile.agents};
  }

  GemmPlan plan_;
  float* values_[2];
  float* packed_;
  float* chunk_sums_;
};

}  // namespace

std::unique_ptr<GpuBatch> make_gemm_batch(Device& device, Stream& stream, const Job& job,
                                          std::span<const RunId> runs, const GemmPlan& plan) {
  return std::make_unique<GemmBatch>(device, stream, job, runs, plan);
}

}  // namespace swarmfit
