#pragma once

#include "kernels/scripts/batches.hpp"

namespace swarmfit {

/// The record of a run that is made of several descents, and perhaps a search: what they cost, the best
/// weights, and one curve.
class Logbook {
 public:
  double spent = 0;
  RunDetails details;

  [[nodiscard]] const std::vector<float>& point() const { return point_; }

  /// Books the attempt's work and its curve, after all that was booked before.
  void charge(const Attempt& attempt);
  /// Books a search whose evaluations include all that was charged so far.
  void close_search(const RunResult& search);

  /// Keeps a point that was just scored, if it is the best so far.
  void consider(std::span<const float> point, double loss);
  /// Keeps it in any case.
  void choose(std::span<const float> point, double loss);

  [[nodiscard]] RunResult result(RunId id, int curve_points) const;

  void persist(Archive& archive);

 private:
  void reach(std::int64_t evaluations);

  std::vector<float> point_;
  double loss_ = INFINITY;
  std::vector<CurvePoint> curve_;
};

}  // namespace swarmfit
