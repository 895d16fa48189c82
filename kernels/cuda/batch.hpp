#pragma once

#include "kernels/cuda/plan.hpp"
#include "kernels/cuda/tenant.hpp"
#include "kernels/scripts/batches.hpp"

namespace swarmfit {

/// Some runs of one job, resident on a GPU. The two engines differ in how they advance it.
class GpuBatch : public SwarmBatch, protected Tenant {
 public:
  [[nodiscard]] int burst(std::int64_t left) const override;
  std::vector<Progress> progress() override;
  std::vector<RunResult> results() override;
  std::vector<Snapshot> snapshots() override;
  Picks offer() override;
  void adopt(const Picks& picks) override;
  void draw_sample(const TableView* tables, std::uint32_t turn) override;
  void rescore() override { enqueue(program_.rescoring); }
  void persist(std::size_t run, Archive& archive) override;

 protected:
  /// The proposals, states and tables get room for `slots` runs; what is past `runs` stays zero.
  GpuBatch(Device& device, Stream& stream, const Job& job, std::span<const RunId> runs, int slots);

  void launch_stage(const GpuStage& stage);
  void enqueue(const std::vector<GpuStage>& stages);
  /// Queues the scoring of each run's first `slots` proposals, or the grading of its best point.
  virtual void score(int slots, bool grading) = 0;

  [[nodiscard]] int runs() const { return static_cast<int>(ids_.size()); }

  const Job& job_;
  const GpuProgram& program_;
  GpuLayout layout_;
  BatchArguments batch_{};
  NetworkView network_{};
  NetworkView grading_{};
  TableArguments tables_{};
  FunctionView function_{};
  bool loaded_ = false;  ///< Whether the runs are past their start.

 private:
  std::vector<RunInfo> upload_network(int slots);
  std::vector<RunInfo> upload_function();
  /// The first `bytes` of each run's state.
  AlignedVector<std::byte> download_states(std::size_t bytes);

  std::span<const RunId> ids_;
  std::byte* gathered_ = nullptr;
};

std::unique_ptr<GpuBatch> make_fused_batch(Device& device, Stream& stream, const Job& job,
                                           std::span<const RunId> runs, const FusedPlan& plan);
std::unique_ptr<GpuBatch> make_gemm_batch(Device& device, Stream& stream, const Job& job,
                                          std::span<const RunId> runs, const GemmPlan& plan);
std::unique_ptr<GpuBatch> make_function_batch(Device& device, Stream& stream, const Job& job,
                                              std::span<const RunId> runs);

}  // namespace swarmfit
