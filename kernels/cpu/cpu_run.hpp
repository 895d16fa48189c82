#pragma once

#include "kernels/archive.hpp"
#include "kernels/cpu/crew.hpp"
#include "kernels/cpu/instruction_set.hpp"
#include "kernels/engine.hpp"

namespace swarmfit {

/// Algorithms and objectives meet through one call for each batch.
class Objective {
 public:
  virtual ~Objective() = default;
  /// The numbers are of the search's precision.
  virtual void score_batch(const void* points, int stride, int count, void* losses) = 0;
  /// Only for a search with a target accuracy.
  virtual float error_rate(const float* /*point*/) { return 1; }
};

template <class Real>
class ObjectiveOf : public Objective {
 public:
  virtual void score(const Real* points, int stride, int count, Real* losses) = 0;

  void score_batch(const void* points, int stride, int count, void* losses) final {
    score(static_cast<const Real*>(points), stride, count, static_cast<Real*>(losses));
  }
};

/// `search` with the CPU's stride.
Search padded_for_cpu(Search search);

/// One run on the CPU. It keeps references to its arguments, but for `search`.
class CpuRun {
 public:
  /// `search` is padded, and `bounds` is RunMemory::bounds.
  CpuRun(const InstructionSet& code, int algorithm, const Search& search, RunId id, const void* bounds,
         Objective& objective, Crew& crew);
  CpuRun(const CpuRun&) = delete;
  CpuRun& operator=(const CpuRun&) = delete;

  /// Does the start, or else one iteration.
  void step();

  /// Scores the points that it holds again, since the objective has changed.
  void rescore();

  /// A hybrid's two stages, on RunMemory::picks and `picked`.
  void offer(Pick* picks, float* points);
  void adopt(const Pick* picks, const float* points);

  void persist(Archive& archive);

  [[nodiscard]] const Progress& progress() const { return progress_of(memory_.state); }
  [[nodiscard]] bool finished() const { return is_finished(search_, progress()); }
  [[nodiscard]] RunResult result() const { return read_result(search_, memory_); }
  [[nodiscard]] Snapshot snapshot() const { return read_snapshot(search_, memory_); }

 private:
  void apply(const CpuStage& stage);

  const CpuProgram& program_;
  Search search_;
  Objective& objective_;
  Crew& crew_;
  AlignedVector<std::byte> proposals_;
  AlignedVector<std::byte> state_;
  std::vector<CurvePoint> curve_;
  RunMemory memory_;
};

}  // namespace swarmfit
