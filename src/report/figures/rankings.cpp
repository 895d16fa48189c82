// The figures of ranks over the problems.
#include <algorithm>

#include "src/report/figures/figures.hpp"
#include "src/report/figures/plot.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

using Align = Label::Align;

/// The longest stretches of the standings within which no two differ, by their first and last places.
std::vector<std::pair<std::size_t, std::size_t>> cliques_of(const Overall& overall) {
  const std::vector<Standing>& standings = overall.standings;
  std::vector<std::pair<std::size_t, std::size_t>> cliques;
  for (std::size_t first = 0; first < standings.size(); ++first) {
    std::size_t last = first;
    while (last + 1 < standings.size() && !overall.differ(standings[first], standings[last + 1])) ++last;
    if (last > first && (cliques.empty() || last > cliques.back().second)) cliques.emplace_back(first, last);
  }
  return cliques;
}

bool trails_leader(const Comparison& comparison, std::size_t place) {
  return place > 0 && comparison.pairs[place - 1].verdict == Verdict::better;
}

}  // namespace

Figure critical_difference_figure(const Analysis& analysis) {
  const Overall& overall = analysis.overall;
  if (overall.standings.empty()) return {};
  constexpr double kWidth = 210, kLine = 12, kCliqueGap = 5;
  const std::size_t count = overall.standings.size();
  const auto x = [&](double rank) { return (rank - 1) / static_cast<double>(count - 1) * kWidth; };

  Drawing drawing;
  drawing.line({{0, 0}, {kWidth, 0}});
  for (std::size_t rank = 1; rank <= count; rank += 1 + count / 15) {
    const double along = x(static_cast<double>(rank));
    drawing.line({{along, -3}, {along, 0}});
    drawing.labels.push_back({{along, -9}, std::to_string(rank)});
  }
  const double reach = x(1 + overall.critical_difference);
  drawing.line({{0, -19}, {0, -22}, {reach, -22}, {reach, -19}}, {kBlack, 0.8});
  drawing.labels.push_back(
      {{0, -29}, "Critical difference " + decimal_text(overall.critical_difference, 2), Align::start});
  add_title(drawing, {kWidth / 2, -35}, "Mean rank on " + counted(overall.problems.size(), "problem"));

  const auto cliques = cliques_of(overall);
  for (std::size_t k = 0; k < count; ++k) {
    const auto& [algorithm, rank] = overall.standings[k];
    const bool on_left = 2 * k < count;
    const double y = kLine + kCliqueGap * static_cast<double>(cliques.size()) +
                     kLine * static_cast<double>(on_left ? k : count - 1 - k);
    drawing.line({{x(rank), 0}, {x(rank), y}, {on_left ? -6 : kWidth + 6, y}}, {kGrey});
    drawing.labels.push_back({{on_left ? -9 : kWidth + 9, y},
                              shortened(analysis.name(algorithm), 140) + " (" + decimal_text(rank, 2) + ")",
                              on_left ? Align::end : Align::start});
  }
  double y = 2;
  for (const auto& [first, last] : cliques) {
    y += kCliqueGap;
    drawing.line(
        {{x(overall.standings[first].mean_rank) - 2, y}, {x(overall.standings[last].mean_rank) + 2, y}},
        {kBlack, 2.2});
  }
  return {"critical-difference",
          std::string("Mean ranks, with the best on the left. A thick bar joins algorithms that are not "
                      "shown to differ") +
              (overall.can_judge() ? " by Nemenyi’s test at the 5% level."
                                   : ", which with so few problems is all of them."),
          drawing};
}

Figure ranks_figure(const Analysis& analysis) {
  const std::vector<Standing>& standings = analysis.overall.standings;
  if (standings.empty()) return {};
  constexpr double kWidth = 22, kHeight = 11, kText = 7;
  Drawing drawing;
  for (std::size_t k = 0; k < standings.size(); ++k) {
    drawing.labels.push_back({{(static_cast<double>(k) + 0.5) * kWidth, -4},
                              shortened(analysis.name(standings[k].algorithm)),
                              Align::start,
                              true});
  }
  double top = 0;
  for (const Comparison* comparison : analysis.overall.problems) {
    const double middle = top + kHeight / 2;
    drawing.labels.push_back(
        {{-4, middle}, shortened(comparison->problem->name, 220, kText), Align::end, false, kText});
    for (std::size_t place = 0; place < comparison->samples.size(); ++place) {
      const Sample& sample = comparison->samples[place];
      const auto column =
          std::ranges::find(standings, sample.algorithm, &Standing::algorithm) - standings.begin();
      const double left = static_cast<double>(column) * kWidth;
      const double merit = 1 - (sample.rank - 1) / static_cast<double>(standings.size() - 1);
      const double share = 0.05 + 0.95 * merit * merit;
      drawing.rectangle(Shape::Kind::area, {left + 0.3, top + 0.3, left + kWidth - 0.3, top + kHeight - 0.3},
                        {shade(share)});
      const std::string text = decimal_text(sample.rank, sample.rank == std::floor(sample.rank) ? 0 : 1);
      drawing.labels.push_back({{left + kWidth / 2, middle},
                                text + (trails_leader(*comparison, place) ? "" : "*"),
                                Align::middle,
                                false,
                                kText,
                                ink_on_shade(share)});
    }
    top += kHeight;
  }
  return {"ranks",
          "Each algorithm’s rank on each problem; darker is better. A star marks the leader, and those that "
          "are not "
          "significantly worse than it.",
          drawing};
}

}  // namespace swarmfit::report
