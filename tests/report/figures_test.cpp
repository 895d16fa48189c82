#include "src/report/figures/figures.hpp"

#include <random>

#include "src/report/analysis/progress.hpp"
#include "src/report/figures/axis.hpp"
#include "src/report/words.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::report {
namespace {

using Scale = Axis::Scale;
using testing::ElementsAre;

std::vector<std::string> tick_texts(const Axis& axis) {
  std::vector<std::string> texts;
  for (const Axis::Tick& tick : axis.ticks()) texts.push_back(tick.text);
  return texts;
}

TEST(Axis, HasRoundTicksAndAPlaceForZeroAndInfinity) {
  EXPECT_THAT(tick_texts({"", {0, 20040}, Scale::linear}),
              ElementsAre("0", "5,000", "10,000", "15,000", "20,000"));
  EXPECT_THAT(tick_texts({"", {0.9, 0.96}, Scale::automatic}),
              ElementsAre("0.90", "0.91", "0.92", "0.93", "0.94", "0.95", "0.96"));
  EXPECT_THAT(tick_texts({"", {0, 1e-7, 1e-4, HUGE_VAL}, Scale::automatic}),
              ElementsAre("0", "10⁻⁷", "10⁻⁶", "10⁻⁵", "10⁻⁴", "∞"));
}

TEST(Axis, KeepsAnyValuesInOrderAndInside) {
  std::mt19937 random(1);
  const std::vector<double> special{0, 5e-324, 1e-310, 1, 1 + 1e-15, 1.7e308, -1.7e308, -3, HUGE_VAL};
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<double> values(1 + random() % 3);
    const double decades = trial % 2 == 0 ? 300 : 1;
    for (double& value : values) {
      value = random() % 3 == 0 ? special[random() % special.size()]
                                : std::pow(10, std::uniform_real_distribution(-decades, decades)(random));
    }
    std::ranges::sort(values);
    SCOPED_TRACE(testing::PrintToString(values));
    const Axis axis("", values, static_cast<Scale>(trial % 3));
    double last = 0;
    for (const double value : values) {
      ASSERT_TRUE(axis.place(value) >= last && axis.place(value) <= 1);
      last = axis.place(value);
    }
    const std::vector<Axis::Tick> ticks = axis.ticks();
    ASSERT_TRUE(!ticks.empty() && ticks.size() <= 12);
    for (std::size_t k = 1; k < ticks.size(); ++k)
      ASSERT_TRUE(ticks[k - 1].place < ticks[k].place && ticks[k - 1].text != ticks[k].text) << ticks[k].text;
  }
}

TEST(Words, RoundNoPValueAcrossTheLevel) {
  EXPECT_EQ(p_text(0.05004), "0.05004");
  EXPECT_EQ(p_text(0.0312), "0.031");
  EXPECT_EQ(number_text(-12569.49), "-12569");
  EXPECT_EQ(number_text(9.99996e-5), "1.000e-4");
}

Run run_with(std::vector<Progress> curve) {
  const double best = curve.back().best;
  return {.evaluations = curve.back().evaluations, .best = best, .error = best, .curve = std::move(curve)};
}

TEST(Progress, StepsThroughCurvesAndCountsTargets) {
  Problem problem{.series = {{}}, .minimum = 100};
  problem.series[0].runs = {{{1, 1}, run_with({{10, 1100}, {50, 101}})},
                            {{2, 1}, run_with({{20, 1100}, {90, 110}})}};
  const Series& series = problem.series[0];
  EXPECT_THAT(values_after(problem, series, 10), ElementsAre(1000, HUGE_VAL));
  EXPECT_THAT(values_after(problem, series, 89), ElementsAre(1, 1000));
  EXPECT_THAT(Span(series).marks(3, false), ElementsAre(20, 55, 90));
  // The targets are 10^(3k/50). One run reaches all 51, and the other the 34 from k = 17 on.
  EXPECT_EQ(share_reached(values_after(problem, series, 90), targets_of(problem)), (51 + 34) / 102.0);
}

/// With names, sizes and values of every magnitude.
Results random_results(std::mt19937& random) {
  const auto name = [&](std::size_t number) {
    return std::string(random() % 4 == 0 ? random() % 90 : random() % 8, 'W') + std::to_string(number);
  };
  const auto magnitude = [&](double decades) {
    return std::pow(10, std::uniform_real_distribution(-decades, decades)(random));
  };
  Results results;
  for (std::size_t k = 1 + random() % 16; k > 0; --k) results.algorithms.push_back({name(k)});
  for (std::size_t k = 1 + random() % 7; k > 0; --k) {
    Problem& problem = results.problems.emplace_back(Problem{.name = name(k), .is_function = true});
    for (std::size_t label = 2 + random() % 5; label > 0; --label) problem.classes.push_back(name(label));
    const double decades = magnitude(2), budget = 1000 * magnitude(2);
    for (const Algorithm& algorithm : results.algorithms) {
      Series& series = problem.series.emplace_back(Series{.centre_bias = magnitude(decades)});
      for (int run = 1; run <= 3; ++run) {
        const double start = magnitude(decades);
        series.runs[{run, 1}] =
            run_with({{4, start}, {budget, start * static_cast<double>(random() % 3) / 3}});
        series.confusion[{random() % 2, random() % 2}] = std::ceil(magnitude(7));
        series.predictions[problem.name].push_back({start, magnitude(decades)});
      }
      if (k > 1) continue;
      const Timing timing{
          .value = budget * magnitude(2), .work = algorithm.name, .engine = name(0), .median = magnitude(3)};
      results.timings[""].push_back(timing);
      results.timings["runs"].emplace_back(timing).sweep = "runs";
    }
  }
  return results;
}

void expect_no_overlap(const Figure& figure) {
  std::vector<Box> boxes;
  for (const Label& label : figure.drawing.labels) {
    const Box box = label.box();
    for (std::size_t k = 0; k < boxes.size(); ++k) {
      const Box& other = boxes[k];
      ASSERT_TRUE(box.right <= other.left || other.right <= box.left || box.bottom <= other.top ||
                  other.bottom <= box.top)
          << figure.name << ": " << label.text << " covers " << figure.drawing.labels[k].text;
    }
    boxes.push_back(box);
  }
}

TEST(Figures, HaveNoTextOnOtherText) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 12; ++trial) {
    const Results results = random_results(random);
    const Analysis analysis(results);
    const Comparison& first = analysis.comparisons.front();
    for (const Figure& figure :
         {convergence_figure(analysis, first), box_figure(analysis, first),
          confusion_figures(analysis, first).at(0), prediction_figures(analysis, first).at(0),
          critical_difference_figure(analysis), ranks_figure(analysis), ecdf_figure(analysis),
          centre_bias_figure(analysis), timing_figure(results.timings.at("")),
          timing_figure(results.timings.at("runs"))})
      expect_no_overlap(figure);
  }
}

}  // namespace
}  // namespace swarmfit::report
