#pragma once

#include <vector>

#include "kernels/descent/sample.hpp"
#include "kernels/functions/function.hpp"

// What the host passes to kernels, and how it names them. All pointers are to device memory.
namespace swarmfit {

inline constexpr int kGpuLanes = 4;
inline constexpr int kFusedMostThreads = 320;
inline constexpr int kStageMostThreads = 256;
inline constexpr int kDescentMostThreads = 256;
inline constexpr std::size_t kDescentResidentBytes = 1536;
inline constexpr int kLossChunkRows = 512;
inline constexpr std::size_t kRowSummaryValues = 3;

struct RunInfo {
  RunId id;
  int rows;
  double loss_share;  ///< 1 / the loss's divisor.
};

/// Runs side by side. `proposals` is one matrix with a row for each agent of each run.
struct BatchArguments {
  Search search;
  const RunInfo* runs;
  const void* bounds;
  void* proposals;
  std::byte* states;
  std::ptrdiff_t state_bytes;
  CurvePoint* curves;
  Pick* picks;
  float* picked;
};

template <class Real>
SWARMFIT_FN RunMemory memory_of(const BatchArguments& batch, std::ptrdiff_t run) {
  return {batch.runs[run].id,
          batch.bounds,
          static_cast<Real*>(batch.proposals) + run * batch.search.population * batch.search.stride,
          batch.states + run * batch.state_bytes,
          batch.curves + run * batch.search.curve_points,
          batch.picks + run * batch.search.picks,
          batch.picked + run * batch.search.picks * batch.search.dim};
}

/// Column-major tables, one for each run or one for all.
struct TableArguments {
  const float* inputs;
  const float* targets;
  int column_stride;
  bool shared;
};

struct FusedArguments {
  BatchArguments batch;
  NetworkView network;
  NetworkView grading;
  TableArguments tables;
  int steps;        ///< 0 only scores the proposals.
  int agent_lanes;  ///< Threads that score one agent: a power of two within a warp.
  /// Byte offsets in shared memory, which starts with the proposals.
  int buffer_at[3];       ///< For two layers, and for macro F1's tallies.
  int state_at;           ///< 0 if the state stays in global memory.
  FunctionView function;  ///< In place of the network.
};

struct FunctionArguments {
  BatchArguments batch;
  FunctionView function;
};

/// Some agents of each run of a batch, on some rows. Its values are stored by run, agent, unit and row.
struct TileArguments {
  BatchArguments batch;
  NetworkView network;
  TableArguments tables;
  const float* points;  ///< The proposals, or when grading, the best points.
  std::ptrdiff_t run_stride;
  bool grading;
  Layer layer;
  float* values;
  float* chunk_sums;  ///< By run, agent, chunk of rows and sum.
  int chunks;
  int first_chunk;
  int first_agent;
  int agents;
  int first_row;
  int rows;
};

/// Fills the runs' tables with samples of longer ones.
struct SampleArguments {
  BatchArguments batch;
  const TableView* sources;  ///< One for each run.
  SampleLayout layout;
  float* inputs;
  float* targets;
  int column_stride;
  std::uint32_t turn;
};

/// Descents side by side, in slots.
struct DescentArguments {
  DescentPlan plan;
  const TableView* tables;  ///< One for each run.
  Course* courses;
  float* workspaces;
  float* points;
  CurvePoint* curves;
  int slots_per_run;
  int ticks;
  int workspace_at;  ///< In shared memory; 0 if the workspace stays in global memory.
  Op op;             ///< For the kernel that does one stage.
};

/// A __global__ function that takes one of the structs above.
using Kernel = const void*;

struct GpuStage {
  StageInfo info;
  Kernel kernel;  ///< Takes BatchArguments; null for a stage of the objective.
};

struct GpuProgram {
  std::vector<GpuStage> opening;
  std::vector<GpuStage> iteration;
  std::vector<GpuStage> exchange;  ///< Offering, and adopting.
  std::vector<GpuStage> rescoring;
  Kernel fused;
};

struct GpuFunctionKernels {
  std::vector<GpuProgram> programs;
  Kernel score;  ///< Takes FunctionArguments.
};

struct GpuKernels {
  std::vector<GpuProgram> programs;
  /// These take TileArguments.
  Kernel pack_weights;
  Kernel activate_layer;
  Kernel sum_chunks;
  Kernel finish_losses;
  /// These take DescentArguments.
  Kernel descent;
  Kernel descent_stage;
  Kernel draw_sample;  ///< Takes SampleArguments.
  GpuFunctionKernels functions;
};

}  // namespace swarmfit
