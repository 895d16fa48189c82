#include "kernels/solvers/normal_equations.hpp"

#include <optional>
#include <utility>

#include "kernels/descent/costs.hpp"
#include "kernels/solvers/gram.hpp"

namespace swarmfit {
namespace {

Vector diagonal_of(Ridge ridge, const Surface& surface) {
  return (surface.penalised().array() > 0)
      .select(ridge.weights, Vector::Constant(surface.penalised().size(), ridge.biases));
}

/// Sums JᵀJ block by block, so that memory does not grow with the rows.
class ByWeights final : public NormalEquations {
 public:
  explicit ByWeights(Surface& surface) : NormalEquations(surface, surface.network().dim()) {
    pull_.resize(gram_.rows());
  }

  void linearise(const Vector& weights) override {
    bool first = true;
    surface_.for_each_jacobian_block(weights, [&](const JacobianRows& block) {
      if (!sums_) sums_ = std::make_unique<GramSums>(algebra_, block);
      sums_->add(block, std::exchange(first, false));
    });
    sums_->write(gram_, pull_);
  }

  bool solve(Ridge ridge, const Vector& extra, Vector& step) override {
    factor_ = gram_;
    factor_.view().diagonal() += diagonal_of(ridge, surface_);
    step = -(pull_ + extra);
    return algebra_.solve(factor_, step);
  }

 private:
  std::unique_ptr<GramSums> sums_;
};

/// Stores Jᵀ, and gets the same steps from JJᵀ by Woodbury's identity.
class ByResiduals final : public NormalEquations {
 public:
  ByResiduals(Surface& surface, int residuals)
      : NormalEquations(surface, residuals),
        transposed_(surface.network().dim(), residuals),
        errors_(residuals) {}

  void linearise(const Vector& weights) override {
    int residual = 0;
    surface_.for_each_jacobian_block(weights, [&](const JacobianRows& block) {
      for (int row = 0; row < block.count; ++row) {
        for (int output = 0; output < block.outputs; ++output, ++residual) {
          block.for_each_entry(output, row, [&](int place, double entry) {
            (place < transposed_.rows() ? transposed_[place][residual] : errors_[residual]) = entry;
          });
        }
      }
    });
    pull_ = transposed_.view() * errors_;
    // Few enough weights at a time to stay in the cache.
    constexpr int kTerms = 256;
    gram_.clear();
    for (int first = 0; first < transposed_.rows(); first += kTerms)
      add_squares(first, std::min(kTerms, transposed_.rows() - first), gram_);
    if (surface_.l2() == 0) return;
    of_biases_.emplace(gram_.rows(), gram_.rows());
    for (int k = 0; k < transposed_.rows(); ++k) {
      if (surface_.penalised()[k] == 0) add_squares(k, 1, *of_biases_);
    }
  }

  bool solve(Ridge ridge, const Vector& extra, Vector& step) override {
    factor_ = gram_;
    if (of_biases_) factor_.view() += (ridge.weights / ridge.biases - 1) * of_biases_->view();
    factor_.view().diagonal().array() += ridge.weights;
    const Vector diagonal = diagonal_of(ridge, surface_);
    Vector dual = errors_ - transposed_.view().transpose() * extra.cwiseQuotient(diagonal);
    if (!algebra_.solve(factor_, dual)) return false;
    step = -(extra + ridge.weights * (transposed_.view() * dual)).cwiseQuotient(diagonal);
    return true;
  }

 private:
  void add_squares(int first, int count, Dense& to) const {
    const std::ptrdiff_t stride = transposed_.stride();
    algebra_.multiply({transposed_[first], stride, true, transposed_[first], stride, to[0], to.stride(),
                       to.rows(), to.rows(), count, Into::add, true});
  }

  Dense transposed_;
  Vector errors_;
  std::optional<Dense> of_biases_;  ///< Their part of JJᵀ, where the ridge treats them apart.
};

}  // namespace

NormalEquations::NormalEquations(Surface& surface, int size)
    : surface_(surface), algebra_(surface.algebra()), gram_(size, size), factor_(size, size) {}

std::unique_ptr<NormalEquations> NormalEquations::make(Surface& surface) {
  const auto size = static_cast<int>(system_size(surface.network(), surface.rows()));
  if (size < surface.network().dim()) return std::make_unique<ByResiduals>(surface, size);
  return std::make_unique<ByWeights>(surface);
}

double NormalEquations::effective_parameters(double ridge) {
  factor_ = gram_;
  factor_.view().diagonal().array() += ridge;
  if (!algebra_.factorise(factor_)) return NAN;
  const double size = gram_.rows();
  return std::clamp(size - ridge * algebra_.inverse_trace(factor_), 0.0, size);
}

}  // namespace swarmfit
