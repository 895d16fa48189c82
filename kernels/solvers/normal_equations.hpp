#pragma once

#include <memory>

#include "kernels/solvers/surface.hpp"

namespace swarmfit {

/// A diagonal matrix with one value for the weights and one for the biases.
struct Ridge {
  double weights;
  double biases;
};

/// The least-squares systems of one Jacobian J with its errors e. Their side is the weights or the residuals,
/// whichever are fewer.
class NormalEquations {
 public:
  static std::unique_ptr<NormalEquations> make(Surface& surface);
  virtual ~NormalEquations() = default;

  virtual void linearise(const Vector& weights) = 0;

  /// Jᵀe.
  [[nodiscard]] const Vector& pull() const { return pull_; }

  /// Solves (JᵀJ + ridge) step = -(Jᵀe + extra). False if rounding has made that impossible.
  virtual bool solve(Ridge ridge, const Vector& extra, Vector& step) = 0;

  /// The trace of JᵀJ (JᵀJ + ridge)⁻¹, or NaN.
  double effective_parameters(double ridge);

 protected:
  NormalEquations(Surface& surface, int size);

  Surface& surface_;
  Algebra algebra_;
  Dense gram_;  ///< The upper triangle of JᵀJ or of JJᵀ.
  Dense factor_;
  Vector pull_;
};

}  // namespace swarmfit
