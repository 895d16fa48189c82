#include <fmt/core.h>

#include "src/report/analysis/prose.hpp"
#include "src/report/words.hpp"
#include "src/support/statistics.hpp"

namespace swarmfit::report {
namespace {

using Names = std::vector<std::string>;

/// "a has the" or "a and b share the".
std::string have(const Names& leaders) {
  return joined(leaders) + (leaders.size() > 1 ? " share the" : " has the");
}

std::string standing_against(const std::string& subject, std::map<Verdict, Names> others) {
  Names clauses;
  for (const auto& [verdict, words] : {std::pair(Verdict::better, "significantly better than "),
                                       std::pair(Verdict::worse, "significantly worse than "),
                                       std::pair(Verdict::undecided, "not significantly different from ")}) {
    if (!others[verdict].empty()) clauses.push_back(words + joined(others[verdict]));
  }
  return subject + " is " + separated(clauses, ", but ");
}

std::string median_text(const Comparison& comparison) {
  const Sample& leader = comparison.samples.front();
  if (comparison.criterion.is_accuracy()) return percent_text(median(leader.scores));
  if (comparison.criterion.kind == Criterion::Kind::error && leader.median_loss == 0) return "under 1e-8";
  return number_text(median(leader.scores), 3);
}

std::string overall_finding(const Analysis& analysis) {
  const Overall& overall = analysis.overall;
  const Standing& leader = overall.standings.front();
  Names leaders;
  std::map<Verdict, Names> others;
  for (const Standing& other : overall.standings) {
    if (other.mean_rank == leader.mean_rank) leaders.push_back(analysis.name(other.algorithm));
    if (&other == &leader) continue;
    const Verdict verdict = overall.differ(leader, other) ? Verdict::better : Verdict::undecided;
    others[verdict].push_back(analysis.name(other.algorithm));
  }
  const std::string lead =
      fmt::format("Over {} problems, {} best mean rank, {:.2f} among {} algorithms.", overall.problems.size(),
                  have(leaders), leader.mean_rank, overall.standings.size());
  const double p = overall.friedman.f_p;
  // Where the rankings are unanimous, the F approximation's p of 0 is no true probability.
  const std::string omnibus = p > 0 ? "Iman-Davenport test, p = " + p_text(p)
                                    : "Friedman test, p = " + p_text(std::max(overall.friedman.p, 1e-300));
  if (p > kLevel) return fmt::format("{} The ranks do not differ significantly ({}).", lead, omnibus);
  return fmt::format(
      "{} The algorithms differ in rank ({}). {} (Nemenyi test at the 5% level, critical difference {:.2f}).",
      lead, omnibus, standing_against("Among them, " + leaders[0], others), overall.critical_difference);
}

std::string centre_bias_finding(const Analysis& analysis) {
  constexpr double kMarked = 10;
  Names biased;
  for (auto bias = analysis.centre_biases.rbegin(); bias != analysis.centre_biases.rend(); ++bias) {
    if (bias->geometric_mean < kMarked) break;
    biased.push_back(
        fmt::format("{} (×{})", analysis.name(bias->algorithm), number_text(bias->geometric_mean, 2)));
  }
  return fmt::format(
      "Shifting the functions makes the median error ten or more times larger, in the geometric mean, "
      "for {}.",
      biased.empty() ? "no algorithm" : joined(biased));
}

/// Of the last work that was timed, which is the whole study or the end of a sweep.
std::string timing_finding(const std::vector<Timing>& timings) {
  const Timing& last = timings.back();
  const Timing* fastest[2] = {};
  for (const Timing& timing : timings) {
    if (timing.work != last.work || (!last.sweep.empty() && timing.value != last.value)) continue;
    const Timing*& holder = fastest[timing.on_gpu ? 1 : 0];
    if (holder == nullptr || timing.median < holder->median) holder = &timing;
  }
  const auto [cpu, gpu] = fastest;
  const auto took = [](const Timing* timing) {
    return fmt::format("{} s ({})", number_text(timing->median, 3), timing->engine);
  };
  const std::string lead =
      fmt::format("For {}{}, the best median time is", last.work,
                  last.sweep.empty() ? "" : fmt::format(" at {} = {}", last.sweep, count_text(last.value)));
  if (gpu == nullptr) return fmt::format("{} {}. No GPU was timed.", lead, took(cpu));
  if (cpu == nullptr) return fmt::format("{} {}. The CPU was not timed.", lead, took(gpu));
  return fmt::format(
      "{} {} against {}: the {} is {} times as fast. That leaves out the GPU's start-up of {} s.", lead,
      took(gpu), took(cpu), gpu->median < cpu->median ? "GPU" : "CPU",
      number_text(std::max(cpu->median / gpu->median, gpu->median / cpu->median), 2),
      number_text(gpu->startup, 2));
}

}  // namespace

std::string problem_finding(const Analysis& analysis, const Comparison& comparison) {
  const std::string& problem = comparison.problem->name;
  const std::string score = comparison.criterion.name();
  const Sample& leader = comparison.samples.front();
  if (std::isinf(leader.median_loss))
    return fmt::format("On {}, no algorithm has a finite median {}.", problem, score);
  if (comparison.pairs.empty()) {
    return fmt::format(
        "On {}, {} has a median {} of {} in {}. There is no other algorithm to compare it with.", problem,
        analysis.name(leader.algorithm), score, median_text(comparison), counted(leader.runs.size(), "run"));
  }
  Names leaders;
  for (const Sample& sample : comparison.samples) {
    if (sample.median_loss == leader.median_loss) leaders.push_back(analysis.name(sample.algorithm));
  }
  const std::string lead =
      fmt::format("On {}, {} best median {}, {}.", problem, have(leaders), score, median_text(comparison));
  if (comparison.too_few_runs)
    return lead + " There are too few runs to tell whether any difference is more than chance.";
  std::map<Verdict, Names> others;
  for (const Pair& pair : comparison.pairs) {
    if (pair.first == 0)
      others[pair.verdict].push_back(analysis.name(comparison.samples[pair.second].algorithm));
  }
  return fmt::format("{} {} ({} tests with Holm’s correction, at the 5% level).", lead,
                     standing_against(leaders.size() > 1 ? "Of these, " + leaders[0] : "It", others),
                     comparison.criterion.test_name());
}

std::vector<std::string> finding(const Analysis& analysis) {
  std::vector<std::string> paragraphs;
  if (analysis.overall.can_judge()) {
    paragraphs.push_back(overall_finding(analysis));
  } else if (analysis.comparisons.size() < Overall::kFewestToJudge) {
    for (const Comparison& comparison : analysis.comparisons)
      paragraphs.push_back(problem_finding(analysis, comparison));
  } else {
    paragraphs.push_back(
        fmt::format("There are results on {} problems, but no ranking over them: that takes at least two "
                    "algorithms, and {} "
                    "problems on which all have run.",
                    analysis.comparisons.size(), Overall::kFewestToJudge));
  }
  if (analysis.comparisons.empty() && !analysis.results.problems.empty())
    paragraphs.emplace_back("No run has finished all of its folds, so nothing can be compared yet.");
  if (!analysis.centre_biases.empty()) paragraphs.push_back(centre_bias_finding(analysis));
  for (const auto& [sweep, timings] : analysis.results.timings) paragraphs.push_back(timing_finding(timings));
  return paragraphs;
}

}  // namespace swarmfit::report
