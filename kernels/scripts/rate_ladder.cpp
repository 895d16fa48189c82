#include "kernels/scripts/rate_ladder.hpp"

#include "kernels/descent/costs.hpp"

namespace swarmfit {
namespace {

constexpr int kRungs = 7;
constexpr int kMostRungs = 20;
constexpr double kTrialShare = 0.02;
constexpr double kUsualFewestSteps = 20;
constexpr double kFewestSteps = 5;
/// Of the budget: for the first kRungs trials, and for all.
constexpr double kUsualMostShare = 0.3;
constexpr double kMostShare = 0.5;

}  // namespace

RateLadder::RateLadder(const Job& job, int rows, const DescentOrder& order)
    : descent_(&job.descent),
      trial_{.watch = Watch::end, .warm = order.warm},
      evaluations_left_(order.evaluations) {
  const Network& network = job.problem->network;
  const double epoch_steps = job.descent.batch > 0 ? std::ceil(rows / job.descent.batch) : 1;
  const DescentCosts costs = descent_costs(job.descent, network, rows);
  const double step_cost = costs.step(job.descent, rows);
  const double check_cost =
      order.warm && job.descent.batch_norm > 0 ? 2.0 * static_cast<double>(network.layers().size()) - 1 : 1;

  const double whole_run =
      epoch_steps * std::min(static_cast<double>(order.epochs), order.evaluations / costs.epoch);
  // A refinement is short enough to be tried whole.
  const double wanted = order.steps < kUnlimited
                            ? static_cast<double>(order.steps)
                            : std::min(whole_run, std::max(kUsualFewestSteps, kTrialShare * whole_run));
  const double steps =
      std::floor(std::min(wanted, (kUsualMostShare * order.evaluations / kRungs - check_cost) / step_cost));
  if (steps < std::max(1.0, std::min(kFewestSteps, std::floor(wanted)))) return;
  trial_.steps = static_cast<std::int64_t>(steps);
  affordable_ = static_cast<int>(
      std::min<double>(kMostRungs, kMostShare * order.evaluations / (steps * step_cost + check_cost)));
}

/// Half a decade apart, at round values: 3, 1, 0.3 and so on.
double RateLadder::rung(int place) const {
  const int half_decades = static_cast<int>(std::lround(2 * std::log10(descent_->highest_rate))) - place;
  const double decades = std::floor(half_decades / 2.0);
  return (half_decades % 2 == 0 ? 1 : 3) / std::pow(10, -decades);
}

bool RateLadder::finished() const {
  const bool bottom_is_best = best_ < 0 || best_ == tried_ - 1;
  return tried_ >= affordable_ || (tried_ >= kRungs && !bottom_is_best);
}

DescentOrder RateLadder::next() const {
  DescentOrder order = trial_;
  order.rate = rung(tried_);
  return order;
}

void RateLadder::note(const Ledger& trial) {
  const double loss = std::isnan(trial.kept.validation) ? trial.kept.loss : trial.kept.validation;
  if (loss < best_loss_) {
    best_loss_ = loss;
    best_ = tried_;
  }
  ++tried_;
  evaluations_left_ -= trial.spent;
}

double RateLadder::rate() const { return best_ < 0 ? descent_->fallback_rate : rung(best_); }

}  // namespace swarmfit
