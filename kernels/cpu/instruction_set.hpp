#pragma once

#include <span>
#include <vector>

#include "kernels/core/product.hpp"
#include "kernels/descent/slot.hpp"
#include "kernels/functions/function.hpp"

namespace swarmfit {

/// Rows are padded to the widest vector on every CPU, so that a run's state has one layout.
inline constexpr int kCpuRowPadding = 16;

struct CpuStage {
  StageInfo info;
  int (*extent)(const Search&, const RunMemory&);
  void (*apply)(const Search&, const RunMemory&, int begin, int end);
};

struct CpuProgram {
  std::span<const CpuStage> opening;
  std::span<const CpuStage> iteration;
  std::span<const CpuStage> exchange;  ///< Offering, and adopting.
  std::span<const CpuStage> rescoring;
  std::size_t (*state_bytes)(const Search&);
};

/// An instruction set's float64 code.
struct FunctionCode {
  static constexpr int kMostLanes = 8;

  std::span<const CpuProgram> programs;
  /// `stride` is even. `scratch` is aligned, and holds kMostLanes x (dim + most_rows) values.
  void (*score)(const FunctionView&, const double* points, int stride, int count, double* values,
                double* scratch);
};

/// Some rows of a SampleTable, from the start of a tile, and room to run a network on them.
struct RowBlock {
  const float* inputs;
  int rows;
  float* buffers[2];  ///< Each holds `tile_rows` x `buffer_units`.
  int buffer_units[2];
  float* tallies;  ///< Holds `tile_rows` for each of the loss's sums.
};

/// Fills each row of `to` with the products of each column of `one` and each of `other`, summed over terms
/// that lie `term_rows` rows apart. Up to a vector's worth past a row's columns is read and overwritten.
struct PairProducts {
  const double* one;
  std::ptrdiff_t one_stride;
  const double* other;
  std::ptrdiff_t other_stride;
  double* to;
  std::ptrdiff_t to_stride;
  int one_columns, other_columns;
  bool upper;  ///< Leaves out the pairs whose column of `other` is the lesser.
  int rows, terms, term_rows;
};

/// All the code that is compiled for one instruction set.
struct InstructionSet {
  const char* name;
  int lanes;
  int tile_rows;  ///< Of its SampleTables.
  std::span<const CpuProgram> programs;
  /// The loss's sums over the rows, for each of `count` points.
  void (*score)(const NetworkView&, const RowBlock&, const float* targets, const float* points, int stride,
                int count, float* sums);
  /// Fills two SampleTables: the last layer before and after its activation.
  void (*predict)(const NetworkView&, const RowBlock&, const float* point, float* logits, float* outputs);
  void (*fill_random)(const RandomStream&, std::uint32_t first, int count, std::uint32_t* words);
  /// One thread's share of a stage of a descent.
  void (*apply_op)(const DescentPlan&, const Slot&, Op, Share);
  /// And of a product in float64, which must be transposed.
  void (*multiply)(const Product<double>&, Share);
  void (*multiply_pairs)(PairProducts);
  /// Copies a table into float64, in whole vectors.
  void (*widen)(const float* from, std::ptrdiff_t from_stride, double* to, std::ptrdiff_t to_stride, int rows,
                int columns);
  const FunctionCode& functions;

  [[nodiscard]] const CpuProgram& program(int algorithm, const Search& search) const {
    return (search.real_bytes == sizeof(double) ? functions.programs : programs)[algorithm];
  }
};

/// The size of a run's state, which is laid out alike on every device. `search` has its stride.
std::size_t state_bytes(int algorithm, const Search& search);

/// Those that this processor runs, fastest first.
std::vector<const InstructionSet*> instruction_sets();

/// The fastest, or the one that SWARMFIT_ISA names.
const InstructionSet& chosen_instruction_set();

}  // namespace swarmfit
