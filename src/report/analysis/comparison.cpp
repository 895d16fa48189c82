#include "src/report/analysis/comparison.hpp"

#include "src/report/statistics/ranks.hpp"
#include "src/report/statistics/tests.hpp"
#include "src/support/statistics.hpp"

namespace swarmfit::report {
namespace {

/// runs.csv rounds an accuracy to nine digits, which would tell equal differences apart.
double resolution(const Criterion& criterion) { return criterion.is_accuracy() ? 4e-9 : 0; }

double loss_of(const Criterion& criterion, double score) {
  if (criterion.is_accuracy()) return -score;
  return criterion.kind == Criterion::Kind::error && score < kSolved ? 0 : score;
}

std::vector<Sample> samples_of(const Problem& problem, const Criterion& criterion) {
  std::vector<Sample> samples;
  std::vector<double> losses;
  const auto score_of = [&](const Run& run) { return criterion.of(run); };
  for (std::size_t algorithm = 0; algorithm < problem.series.size(); ++algorithm) {
    Sample sample{algorithm};
    for (const auto& [run, score] : run_means(problem, problem.series[algorithm], score_of)) {
      sample.runs.push_back(run);
      sample.scores.push_back(score);
      losses.push_back(loss_of(criterion, score));
    }
    if (!sample.runs.empty()) samples.push_back(std::move(sample));
  }
  merge_close(losses, resolution(criterion));
  auto next = losses.begin();
  for (Sample& sample : samples) {
    sample.losses.assign(next, next + std::ssize(sample.runs));
    next += std::ssize(sample.runs);
  }
  return samples;
}

void put_in_rank_order(std::vector<Sample>& samples, const Criterion& criterion) {
  std::vector<double> medians, means;
  for (const Sample& sample : samples) {
    std::vector<double> sorted = sample.losses;
    std::ranges::sort(sorted);
    medians.push_back(median(sorted));
    means.push_back(mean(sorted));
  }
  merge_close(medians, resolution(criterion));
  merge_close(means, resolution(criterion));
  std::vector<double> keys = rank(medians).ranks;
  const std::vector<double> by_mean = rank(means).ranks;
  for (std::size_t k = 0; k < keys.size(); ++k)
    keys[k] = keys[k] * static_cast<double>(keys.size()) + by_mean[k];

  const std::vector<double> ranks = rank(keys).ranks;
  std::vector<Sample> ordered;
  for (const std::size_t k : ascending_order(ranks)) {
    ordered.push_back(std::move(samples[k]));
    ordered.back().median_loss = medians[k];
    ordered.back().rank = ranks[k];
  }
  samples = std::move(ordered);
}

/// The losses of the runs that `other` has too.
std::vector<double> shared_losses(const Sample& sample, const Sample& other) {
  std::vector<double> losses;
  for (std::size_t k = 0; k < sample.runs.size(); ++k) {
    if (std::ranges::binary_search(other.runs, sample.runs[k])) losses.push_back(sample.losses[k]);
  }
  return losses;
}

TwoSampleTest test(const Criterion& criterion, const std::vector<double>& x, const std::vector<double>& y) {
  return criterion.paired ? signed_rank_test(x, y, resolution(criterion)) : rank_sum_test(x, y);
}

void test_pairs(Comparison& comparison) {
  const Criterion& criterion = comparison.criterion;
  const std::vector<Sample>& samples = comparison.samples;
  std::vector<double> p;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (std::size_t j = i + 1; j < samples.size(); ++j) {
      const auto x = criterion.paired ? shared_losses(samples[i], samples[j]) : samples[i].losses;
      const auto y = criterion.paired ? shared_losses(samples[j], samples[i]) : samples[j].losses;
      const TwoSampleTest outcome = test(criterion, x, y);
      comparison.pairs.push_back({i, j, std::min(x.size(), y.size()), outcome.p, 0,
                                  x.empty() ? NAN : a12(y, x),
                                  outcome.x_is_lower ? Verdict::better : Verdict::worse});
      p.push_back(outcome.p);
    }
  }
  const std::vector<double> adjusted = holm(p);
  for (std::size_t k = 0; k < adjusted.size(); ++k) {
    comparison.pairs[k].adjusted_p = adjusted[k];
    if (adjusted[k] > kLevel) comparison.pairs[k].verdict = Verdict::undecided;
  }
}

bool has_too_few_runs(const Comparison& comparison) {
  const auto is_decided = [](const Pair& pair) { return pair.verdict != Verdict::undecided; };
  if (comparison.pairs.empty() || std::ranges::any_of(comparison.pairs, is_decided)) return false;
  std::vector<double> low, high;
  for (const Sample& sample : comparison.samples) {
    while (low.size() < sample.runs.size()) {
      high.push_back(static_cast<double>(low.size() + 1));
      low.push_back(-high.back());
    }
  }
  return test(comparison.criterion, low, high).p * static_cast<double>(comparison.pairs.size()) > kLevel;
}

}  // namespace

Criterion::Criterion(const Problem& problem)
    : kind(problem.is_function    ? Kind::error
           : problem.has_held_out ? Kind::held_out
                                  : Kind::training_loss),
      paired(problem.has_held_out || problem.facts.number("validation") > 0) {
  const std::string loss = problem.facts.text("loss");
  if (loss == "mae") score = kMae;
  // Plain accuracy would reward neglecting the rare classes that the study set out to find.
  const Score of_classes = loss == "macro-f1"                                  ? kMacroF1
                           : problem.facts.text("class_weights") == "balanced" ? kBalancedAccuracy
                                                                               : kAccuracy;
  for (const Series& series : problem.series) {
    for (const auto& [id, run] : series.runs) {
      if (!std::isnan(run.test[kAccuracy])) score = of_classes;
    }
  }
}

double Criterion::of(const Run& run) const {
  const double value = kind == Kind::error ? run.error : kind == Kind::held_out ? run.test[score] : run.best;
  if (std::isfinite(value)) return value;
  return is_accuracy() ? 0 : HUGE_VAL;
}

std::string Criterion::name() const {
  if (kind != Kind::held_out) return kind == Kind::error ? "error" : "training loss";
  constexpr const char* kNames[kScoreCount] = {"MSE",     "MAE", "R²", "accuracy", "balanced accuracy",
                                               "macro F1"};
  return std::string("held-out ") + kNames[score];
}

Comparison compare(const Problem& problem) {
  Comparison comparison{&problem, Criterion(problem)};
  comparison.samples = samples_of(problem, comparison.criterion);
  put_in_rank_order(comparison.samples, comparison.criterion);
  test_pairs(comparison);
  comparison.too_few_runs = has_too_few_runs(comparison);
  return comparison;
}

}  // namespace swarmfit::report
