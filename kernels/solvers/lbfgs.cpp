// Nocedal and Wright, Numerical Optimization, algorithms 7.4, 3.5 and 3.6.
#include <deque>
#include <optional>

#include "kernels/descent/costs.hpp"
#include "kernels/solvers/solvers.hpp"
#include "kernels/solvers/surface.hpp"

namespace swarmfit {
namespace {

struct Probe {
  double length = 0;  ///< Along the line.
  double slope = 0;
  Reading reading;
  Vector weights;
  Vector gradient;
};

class Curvature {
 public:
  explicit Curvature(std::size_t history) : history_(history) {}

  [[nodiscard]] bool empty() const { return pairs_.empty(); }
  void forget() { pairs_.clear(); }

  void learn(const Probe& from, const Probe& to) {
    Pair pair{to.weights - from.weights, to.gradient - from.gradient};
    pair.product = pair.step.dot(pair.change);
    // Such a pair would make the next direction lead uphill.
    if (pair.product <= 1e-10 * pair.step.norm() * pair.change.norm()) return;
    if (pairs_.size() == history_) pairs_.pop_back();
    pairs_.push_front(std::move(pair));
  }

  Vector direction(const Vector& gradient) {
    if (empty()) return -gradient.normalized();
    Vector way = -gradient;
    for (Pair& pair : pairs_) {
      pair.share = pair.step.dot(way) / pair.product;
      way -= pair.share * pair.change;
    }
    way *= pairs_.front().product / pairs_.front().change.squaredNorm();
    for (std::size_t k = pairs_.size(); k-- > 0;) {
      const Pair& pair = pairs_[k];
      way += (pair.share - pair.change.dot(way) / pair.product) * pair.step;
    }
    return way;
  }

  void persist(Archive& archive) {
    std::size_t count = pairs_.size();
    archive.values(count);
    pairs_.resize(count);
    for (Pair& pair : pairs_) {
      archive.list(pair.step);
      archive.list(pair.change);
      archive.values(pair.product);
    }
  }

 private:
  struct Pair {
    Vector step, change;
    double product = 0;
    double share = 0;
  };

  std::size_t history_;
  std::deque<Pair> pairs_;  ///< The newest first.
};

/// The minimum of the cubic through two probes, kept away from both.
double between(const Probe& a, const Probe& b) {
  const double mixed = a.slope + b.slope - 3 * (a.reading.loss - b.reading.loss) / (a.length - b.length);
  const double root = std::copysign(std::sqrt(mixed * mixed - a.slope * b.slope), b.length - a.length);
  const double share = (b.slope + root - mixed) / (b.slope - a.slope + 2 * root);
  return b.length + (a.length - b.length) * (std::isnan(share) ? 0.5 : std::clamp(share, 0.1, 0.9));
}

/// A point that meets the strong Wolfe conditions, or else the lowest found. Its length is 0 if none was
/// lower.
Probe search_line(Surface& surface, Probe start, const Vector& way) {
  constexpr double kDecrease = 1e-4;
  constexpr double kFlatness = 0.9;
  constexpr double kGrowth = 4;
  constexpr int kMostProbes = 20;
  start.length = 0;
  start.slope = start.gradient.dot(way);
  Probe low = start;
  std::optional<Probe> high;
  for (int count = 0; count < kMostProbes && start.slope < 0 && surface.affords(kGradientCost); ++count) {
    Probe probe{.length = high ? between(low, *high) : std::max(1.0, kGrowth * low.length)};
    probe.weights = start.weights + probe.length * way;
    probe.reading = surface.differentiate(probe.weights, probe.gradient);
    probe.slope = probe.gradient.dot(way);
    if (probe.reading.loss > start.reading.loss + kDecrease * probe.length * start.slope ||
        probe.reading.loss >= low.reading.loss) {
      high = std::move(probe);
      continue;
    }
    if (std::abs(probe.slope) <= -kFlatness * start.slope) return probe;
    if (probe.slope * (high ? high->length - low.length : 1) >= 0) high = low;
    low = std::move(probe);
  }
  return low;
}

class Lbfgs final : public Solver {
 public:
  Lbfgs(const Network& network, CpuSlot& slot)
      : surface_(network, slot), curvature_(static_cast<std::size_t>(surface_.descent().history)) {}

  void begin() override {
    here_.weights = surface_.start();
    here_.reading = surface_.differentiate(here_.weights, here_.gradient);
    surface_.judge(here_.weights, here_.reading);
  }

  void go_on() override {
    Ledger& ledger = surface_.ledger();
    if (!surface_.affords(kGradientCost)) {
      ledger.stop = Stop::budget;
    } else if (here_.gradient.norm() <= surface_.descent().min_grad) {
      ledger.stop = Stop::gradient;
    } else if (Probe next = search_line(surface_, here_, curvature_.direction(here_.gradient));
               next.length > 0) {
      curvature_.learn(here_, next);
      here_ = std::move(next);
      surface_.end_epoch(here_.weights, here_.reading);
    } else if (curvature_.empty() && surface_.affords(kGradientCost)) {
      ledger.stop = Stop::stalled;
    } else {
      curvature_.forget();
    }
  }

  void persist(Archive& archive) override {
    archive.values(here_.reading);
    archive.list(here_.weights);
    archive.list(here_.gradient);
    curvature_.persist(archive);
  }

 private:
  Surface surface_;
  Probe here_;
  Curvature curvature_;
};

}  // namespace

std::unique_ptr<Solver> make_lbfgs(const Network& network, CpuSlot& slot) {
  return std::make_unique<Lbfgs>(network, slot);
}

}  // namespace swarmfit
