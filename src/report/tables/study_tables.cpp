#include <algorithm>

#include "src/report/tables/tables.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

using Style = Column::Style;
using Rows = std::vector<std::vector<Cell>>;

Table with_rows(Table table, Rows rows) {
  table.groups.push_back({.rows = std::move(rows)});
  table.prune();
  return table;
}

}  // namespace

Table standings_table(const Analysis& analysis) {
  Rows rows;
  for (const auto& [algorithm, mean_rank] : analysis.overall.standings) {
    double wins = 0, ties = 0, losses = 0;
    for (const Tally& tally : analysis.tallies[algorithm]) {
      wins += tally.wins;
      ties += tally.ties;
      losses += tally.losses;
    }
    rows.push_back({analysis.name(algorithm), mean_rank, wins, ties, losses});
  }
  return with_rows(
      {"mean-ranks",
       "Mean ranks over " + counted(analysis.overall.problems.size(), "problem") +
           ". A win or a loss is a significant difference from one other algorithm on one problem, and "
           "a tie is the lack of one.",
       {{"algorithm", "Algorithm"},
        {"mean_rank", "Mean rank", Style::decimal},
        {"wins", "Wins", Style::count},
        {"ties", "Ties", Style::count},
        {"losses", "Losses", Style::count}}},
      rows);
}

Table friedman_table(const Analysis& analysis) {
  const Overall& overall = analysis.overall;
  if (overall.standings.empty()) return {};
  const FriedmanTest& test = overall.friedman;
  const auto freedom = static_cast<double>(overall.standings.size() - 1);
  const auto problems = static_cast<double>(overall.problems.size());
  return with_rows(
      {"friedman",
       "Whether the ranks differ over the problems, corrected for ties, and Nemenyi’s critical "
       "difference at the 5% level.",
       {{"test", "Test"},
        {"statistic", "Statistic", Style::number},
        {"df1", "df1", Style::count},
        {"df2", "df2", Style::count},
        {"p", "p", Style::p}}},
      {{std::string("Friedman chi-squared"), test.chi2, freedom, NAN, test.p},
       {std::string("Iman-Davenport F"), test.f, freedom, freedom * (problems - 1), test.f_p},
       {std::string("Nemenyi critical difference"), overall.critical_difference, NAN, NAN, NAN}});
}

Table tallies_table(const Analysis& analysis) {
  const std::vector<Standing>& standings = analysis.overall.standings;
  Rows rows;
  for (auto first = standings.begin(); first != standings.end(); ++first) {
    for (auto second = first + 1; second != standings.end(); ++second) {
      const Tally& tally = analysis.tallies[first->algorithm][second->algorithm];
      rows.push_back(
          {analysis.name(first->algorithm), analysis.name(second->algorithm), tally.wins, tally.ties,
           tally.losses, second->mean_rank - first->mean_rank,
           std::string(analysis.overall.differ(*first, *second) ? "better" : "not shown to differ")});
    }
  }
  return with_rows({"wins-ties-losses",
                    "The problems on which the first is significantly better than the second, neither, or "
                    "significantly worse; and Nemenyi’s test of the gap between their mean ranks.",
                    {{"first", "First"},
                     {"second", "Second"},
                     {"wins", "Wins", Style::count},
                     {"ties", "Ties", Style::count},
                     {"losses", "Losses", Style::count},
                     {"rank_gap", "Rank gap", Style::decimal},
                     {"verdict", "Overall, the first is"}}},
                   rows);
}

Table centre_bias_table(const Analysis& analysis) {
  Rows rows;
  for (const CentreBias& bias : analysis.centre_biases) {
    const auto [least, most] = std::ranges::minmax(bias.ratios);
    rows.push_back({analysis.name(bias.algorithm), static_cast<double>(bias.ratios.size()),
                    bias.geometric_mean, least, most});
  }
  return with_rows(
      {"centre-bias",
       "The median error on a shifted function over that on the unshifted one, each floored at 1e-8.",
       {{"algorithm", "Algorithm"},
        {"functions", "Functions", Style::count},
        {"geometric_mean", "Geometric mean", Style::rough},
        {"least", "Least", Style::rough},
        {"most", "Most", Style::rough}}},
      rows);
}

Table timing_table(const std::vector<Timing>& timings) {
  const std::string& sweep = timings.front().sweep;
  Rows rows;
  for (const Timing& each : timings) {
    rows.push_back({each.work, each.value, each.engine, each.evaluations, each.repeats, each.median,
                    each.least, each.most, each.speedup, each.startup});
  }
  return with_rows(
      {"timing " + sweep,
       "Seconds for the same work on each engine. The speed-up is over the first engine of that work. "
       "The start-up is paid once in a process, and is not part of the other times.",
       {{"work", "Work"},
        {sweep, capitalised(sweep), Style::count},
        {"engine", "Engine"},
        {"evaluations", "Evaluations", Style::count},
        {"repeats", "Repeats", Style::count},
        {"median_seconds", "Median", Style::number},
        {"min_seconds", "Least", Style::number},
        {"max_seconds", "Most", Style::number},
        {"speedup", "Speed-up", Style::rough},
        {"startup_seconds", "Start-up", Style::rough}}},
      rows);
}

}  // namespace swarmfit::report
