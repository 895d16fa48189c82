// The figures of progress against evaluations.
#include <algorithm>

#include "src/report/analysis/progress.hpp"
#include "src/report/figures/figures.hpp"
#include "src/report/figures/plot.hpp"
#include "src/report/statistics/ranks.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

using Scale = Axis::Scale;

constexpr int kMarks = 96;

/// Keeps the first that fit, in the study's order, and returns a sentence if that is not all.
std::string keep_leaders(std::vector<std::size_t>& ranked) {
  const std::size_t all = ranked.size();
  ranked.resize(std::min(all, kMostSeries));
  std::ranges::sort(ranked);
  if (ranked.size() == all) return {};
  return " Only the " + std::to_string(kMostSeries) + " best of " + counted(all, "algorithm") + " are drawn.";
}

/// An algorithm looks the same in every figure, unless there are more of them than styles.
SeriesStyle style_of(const Analysis& analysis, std::size_t algorithm, std::size_t place) {
  return SeriesStyle(analysis.results.algorithms.size() > kMostSeries ? place : algorithm);
}

struct Quartiles {
  std::vector<Point> lower, median, upper;
};

Quartiles quartiles_of(const Problem& problem, const Series& series, bool geometric) {
  Quartiles curves;
  for (const double mark : Span(series).marks(kMarks, geometric)) {
    const std::vector<double> values = values_after(problem, series, mark);
    curves.lower.push_back({mark, quantile(values, 0.25)});
    curves.median.push_back({mark, quantile(values, 0.5)});
    curves.upper.push_back({mark, quantile(values, 0.75)});
  }
  return curves;
}

/// A problem on which the algorithms' run times can be compared.
struct Race {
  const Problem* problem;
  std::vector<double> targets;
};

std::vector<Point> ecdf_of(const std::vector<Race>& races, std::size_t algorithm) {
  Span whole(races.front().problem->series[algorithm]);
  for (const Race& race : races) {
    const Span span(race.problem->series[algorithm]);
    whole.first = std::min(whole.first, span.first);
    whole.last = std::max(whole.last, span.last);
  }
  std::vector<Point> curve;
  for (const double mark : whole.marks(kMarks, true)) {
    double shares = 0;
    for (const auto& [problem, targets] : races)
      shares += share_reached(values_after(*problem, problem->series[algorithm], mark), targets);
    curve.push_back({mark, shares / static_cast<double>(races.size())});
  }
  return curve;
}

}  // namespace

Figure convergence_figure(const Analysis& analysis, const Comparison& comparison) {
  const Problem& problem = *comparison.problem;
  std::vector<std::size_t> algorithms;
  for (const Sample& sample : comparison.samples) {
    if (!Span(problem.series[sample.algorithm]).empty()) algorithms.push_back(sample.algorithm);
  }
  if (algorithms.empty()) return {};
  const std::string omission = keep_leaders(algorithms);

  std::vector<double> lengths, xs, ys;
  for (const std::size_t algorithm : algorithms) lengths.push_back(Span(problem.series[algorithm]).last);
  // On a linear axis, a much shorter run would be a sliver.
  const bool geometric = std::ranges::max(lengths) > 20 * std::ranges::min(lengths);
  if (!geometric) xs.push_back(0);
  std::vector<Quartiles> curves;
  for (const std::size_t algorithm : algorithms) {
    const Quartiles& added = curves.emplace_back(quartiles_of(problem, problem.series[algorithm], geometric));
    for (std::size_t k = 0; k < added.lower.size(); ++k) {
      xs.push_back(added.lower[k].x);
      ys.insert(ys.end(), {added.lower[k].y, added.median[k].y, added.upper[k].y});
    }
  }

  const std::string value = problem.is_function ? "error" : "training loss";
  const Axis vertical(capitalised(value), ys, Scale::automatic);
  Plot plot(problem.name, Axis("Evaluations", xs, geometric ? Scale::logarithmic : Scale::linear), vertical);
  for (std::size_t k = 0; k < curves.size(); ++k) {
    std::vector<Point> band = curves[k].lower;
    band.insert(band.end(), curves[k].upper.rbegin(), curves[k].upper.rend());
    const Pen wash{.colour = style_of(analysis, algorithms[k], k).pen.colour,
                   .opacity = curves.size() > 6 ? 0.09 : 0.14};
    plot.drawing.shapes.push_back({Shape::Kind::area, plot.placed(band), wash});
  }
  const bool is_ruled = problem.is_function && vertical.is_logarithmic() && vertical.covers(kSolved);
  if (is_ruled) plot.rule_at_y(kSolved);
  for (std::size_t k = 0; k < curves.size(); ++k)
    plot.add_curve(curves[k].median, analysis.name(algorithms[k]), style_of(analysis, algorithms[k], k));
  return {"convergence " + problem.name,
          "The median " + value +
              " of the runs, with a band between the quartiles. A run that stops keeps its last value." +
              (is_ruled ? " Errors under the dotted line are ties in the tests." : "") + omission,
          plot.finished()};
}

Figure ecdf_figure(const Analysis& analysis) {
  std::vector<Race> races;
  std::vector<std::size_t> algorithms;
  for (const Comparison* comparison : analysis.overall.problems) {
    const Problem& problem = *comparison->problem;
    const auto lacks_curves = [&](const Sample& sample) {
      return Span(problem.series[sample.algorithm]).empty();
    };
    std::vector<double> targets = targets_of(problem);
    if (targets.empty() || std::ranges::any_of(comparison->samples, lacks_curves)) continue;
    races.push_back({&problem, std::move(targets)});
    algorithms.clear();
    for (const Sample& sample : comparison->samples) algorithms.push_back(sample.algorithm);
  }
  if (races.empty()) return {};
  for (std::size_t k = 0; k < analysis.overall.standings.size(); ++k)
    algorithms[k] = analysis.overall.standings[k].algorithm;
  const std::string omission = keep_leaders(algorithms);

  std::vector<std::vector<Point>> curves;
  std::vector<double> xs;
  for (const std::size_t algorithm : algorithms) {
    curves.push_back(ecdf_of(races, algorithm));
    xs.insert(xs.end(), {curves.back().front().x, curves.back().back().x});
  }
  Plot plot(
      "Targets reached on " + (races.size() == 1 ? races[0].problem->name : counted(races.size(), "problem")),
      Axis("Evaluations", xs, Scale::logarithmic), Axis("Share of runs and targets", {0, 1}, Scale::linear));
  for (std::size_t k = 0; k < curves.size(); ++k)
    plot.add_curve(curves[k], analysis.name(algorithms[k]), style_of(analysis, algorithms[k], k));
  return {
      "ecdf",
      "The empirical distribution of run times, counted in evaluations. Each problem has " +
          std::to_string(kTargets) +
          " targets for its error or training loss, evenly spaced in the logarithm from the median starting "
          "value to the best of any run, or to 1e-8. They therefore depend on the algorithms of this study." +
          omission,
      plot.finished()};
}

}  // namespace swarmfit::report
