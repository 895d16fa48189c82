#include "kernels/descent/costs.hpp"
#include "kernels/solvers/normal_equations.hpp"
#include "kernels/solvers/solvers.hpp"

namespace swarmfit {
namespace {

/// Both methods lower beta x the summed squared errors + alpha x the summed squared weights and biases. For
/// lm, alpha is 0 and beta makes that the loss; br estimates both from the evidence.
class Marquardt final : public Solver {
 public:
  Marquardt(const Network& network, CpuSlot& slot)
      : surface_(network, slot),
        descent_(surface_.descent()),
        ledger_(surface_.ledger()),
        costs_(descent_costs(descent_, network, surface_.rows())),
        equations_(NormalEquations::make(surface_)),
        bayesian_(descent_.rule == Rule::br),
        divisor_(network.loss_divisor(surface_.rows())),
        mu_(descent_.mu),
        beta_(1 / divisor_) {}

  void begin() override {
    weights_ = surface_.start();
    reading_ = surface_.measure(weights_);
    surface_.judge(weights_, reading_);
    if (bayesian_) weigh_evidence(static_cast<double>(weights_.size()));
  }

  void persist(Archive& archive) override {
    archive.list(weights_);
    archive.values(reading_, mu_, alpha_, beta_);
  }

  void go_on() override {
    if (!surface_.affords(costs_.whole_epoch())) {
      ledger_.stop = Stop::budget;
      return;
    }
    ledger_.spent += costs_.epoch;
    equations_->linearise(weights_);
    if (bayesian_ && ledger_.steps > 0) {
      ledger_.spent += costs_.evidence;
      const double gamma = equations_->effective_parameters(alpha_ / beta_);
      if (!std::isnan(gamma)) weigh_evidence(ledger_.effective_parameters = gamma);
    }
    const double decay = surface_.l2() / 2 / beta_;
    const Vector extra = (alpha_ / beta_ + decay * surface_.penalised().array()) * weights_.array();
    const double slope = bayesian_ ? equations_->pull().norm() : beta_ * (equations_->pull() + extra).norm();
    if (2 * slope <= descent_.min_grad) {
      ledger_.stop = Stop::gradient;
      return;
    }
    for (; mu_ <= descent_.mu_max; mu_ *= descent_.mu_inc) {
      if (!surface_.affords(costs_.attempt)) ledger_.stop = Stop::budget;
      const double ridge = (mu_ + alpha_) / beta_;
      if (ledger_.stop != Stop::none || try_step({ridge + decay, ridge}, extra)) return;
    }
    ledger_.stop = Stop::damping;
  }

 private:
  [[nodiscard]] double merit(const Vector& weights, const Reading& reading) const {
    return beta_ * divisor_ * reading.loss + alpha_ * weights.squaredNorm();
  }

  bool try_step(Ridge ridge, const Vector& extra) {
    constexpr double kLeastMu = 1e-20;
    // The loss charges itself.
    ledger_.spent += costs_.attempt - 1;
    Vector next;
    if (!equations_->solve(ridge, extra, next)) return false;
    next += weights_;
    const Reading reading = surface_.measure(next);
    if (merit(next, reading) >= merit(weights_, reading_) || std::isinf(reading.loss)) return false;
    weights_ = std::move(next);
    reading_ = reading;
    mu_ = std::max(mu_ * descent_.mu_dec, kLeastMu);
    surface_.end_epoch(weights_, reading_);
    return true;
  }

  void weigh_evidence(double gamma) {
    const auto half_ratio = [](double count, double squares) {
      return squares > 0 ? count / (2 * squares) : 1;
    };
    alpha_ = half_ratio(gamma, weights_.squaredNorm());
    beta_ =
        half_ratio(1.0 * surface_.rows() * surface_.network().outputs() - gamma, divisor_ * reading_.loss);
    if (beta_ <= 0) beta_ = 1;
  }

  Surface surface_;
  const Descent& descent_;
  Ledger& ledger_;
  DescentCosts costs_;
  std::unique_ptr<NormalEquations> equations_;
  bool bayesian_;
  double divisor_;
  Vector weights_;
  Reading reading_;
  double mu_;
  double alpha_ = 0;
  double beta_;
};

}  // namespace

std::unique_ptr<Solver> make_marquardt(const Network& network, CpuSlot& slot) {
  return std::make_unique<Marquardt>(network, slot);
}

}  // namespace swarmfit
