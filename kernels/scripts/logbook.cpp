#include "kernels/scripts/logbook.hpp"

namespace swarmfit {
namespace {

/// As in a search, every reported loss is a float32.
double rounded(double loss) { return static_cast<float>(loss); }

/// The first point, the last, and the first to pass each of the evenly spaced marks between.
std::vector<CurvePoint> thinned(const std::vector<CurvePoint>& curve, int points) {
  const std::int64_t first = curve.front().evaluations;
  const auto mark = [&](const CurvePoint& point) {
    return (point.evaluations - first) * (points - 1) / (curve.back().evaluations - first);
  };
  std::vector<CurvePoint> kept{curve.front()};
  for (const CurvePoint& point : curve) {
    if (mark(point) > mark(kept.back())) kept.push_back(point);
  }
  return kept;
}

}  // namespace

void Logbook::reach(std::int64_t evaluations) {
  if (details.reached == 0 || evaluations < details.reached) details.reached = evaluations;
}

void Logbook::charge(const Attempt& attempt) {
  const Ledger& ledger = attempt.ledger;
  const std::int64_t before = Ledger::whole(spent);
  spent += ledger.spent;
  const auto booked = [&](std::int64_t evaluations) {
    return std::min(before + evaluations, Ledger::whole(spent));
  };
  for (const CurvePoint& point : attempt.curve)
    curve_.push_back({booked(point.evaluations), rounded(point.best)});
  if (ledger.reached > 0) reach(booked(ledger.reached));
  details.counts.losses += ledger.counts.losses;
  details.counts.gradients += ledger.counts.gradients;
  details.counts.jacobians += ledger.counts.jacobians;
}

void Logbook::close_search(const RunResult& search) {
  spent = static_cast<double>(search.evaluations);
  curve_.insert(curve_.end(), search.curve.begin(), search.curve.end());
  if (search.details.reached > 0) reach(search.details.reached);
  consider(search.point, search.best);
}

void Logbook::consider(std::span<const float> point, double loss) {
  if (point_.empty() || rounded(loss) < loss_) choose(point, loss);
}

void Logbook::choose(std::span<const float> point, double loss) {
  point_.assign(point.begin(), point.end());
  loss_ = rounded(loss);
  curve_.push_back({Ledger::whole(spent), loss_});
}

void Logbook::persist(Archive& archive) {
  archive.values(spent, details, loss_);
  archive.list(point_);
  archive.list(curve_);
}

RunResult Logbook::result(RunId id, int curve_points) const {
  std::vector<CurvePoint> seen = curve_;
  seen.push_back({Ledger::whole(spent), loss_});
  std::ranges::stable_sort(seen, {}, &CurvePoint::evaluations);
  std::vector<CurvePoint> curve;
  double lowest = INFINITY;
  for (const CurvePoint& point : seen) {
    // Validation and br may return other weights than the lowest loss's. The curve leads to those returned.
    lowest = std::max(std::min(lowest, point.best), loss_);
    if (!curve.empty() && curve.back().evaluations == point.evaluations) curve.pop_back();
    curve.push_back({point.evaluations, lowest});
  }
  if (std::ssize(curve) > curve_points) curve = thinned(curve, curve_points);
  return {id, Ledger::whole(spent), loss_, 0, point_, curve, details};
}

}  // namespace swarmfit
