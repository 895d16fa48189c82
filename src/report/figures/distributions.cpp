// The figures with a row of values for each algorithm.
#include <algorithm>

#include "src/report/figures/figures.hpp"
#include "src/report/figures/plot.hpp"
#include "src/report/statistics/ranks.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

const Pen kValues{0x0072B2, 3, 0.6};

/// Spread over the row's height by the golden ratio, so that equal values do not hide each other.
void draw_values(Plot& plot, std::size_t row, const std::vector<double>& values) {
  constexpr std::size_t kMostDrawn = 200;
  Shape dots{Shape::Kind::dots, {}, kValues};
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  const std::size_t count = std::min(sorted.size(), kMostDrawn);
  for (std::size_t k = 0; k < count; ++k) {
    const double value = sorted[count > 1 ? k * (sorted.size() - 1) / (count - 1) : 0];
    const double offset = std::fmod(0.5 + 0.618034 * static_cast<double>(k), 1) - 0.5;
    dots.points.push_back({plot.x(value), plot.row(row) + 7 * offset});
  }
  plot.drawing.shapes.push_back(dots);
}

void draw_bar(Plot& plot, std::size_t row, double value) {
  plot.drawing.line({{plot.x(value), plot.row(row) - 6}, {plot.x(value), plot.row(row) + 6}}, {kBlack, 1.6});
}

void draw_box(Plot& plot, std::size_t row, std::vector<double> values) {
  std::ranges::sort(values);
  const double y = plot.row(row);
  const Box box{plot.x(quantile(values, 0.25)), y - 5, plot.x(quantile(values, 0.75)), y + 5};
  plot.drawing.line({{plot.x(values.front()), y}, {plot.x(values.back()), y}});
  plot.drawing.rectangle(Shape::Kind::area, box, {shade(0.1)});
  plot.drawing.rectangle(Shape::Kind::outline, box);
  draw_values(plot, row, values);
  draw_bar(plot, row, quantile(values, 0.5));
}

}  // namespace

Figure box_figure(const Analysis& analysis, const Comparison& comparison) {
  const Criterion& criterion = comparison.criterion;
  std::vector<std::string> names;
  std::vector<double> all;
  for (const Sample& sample : comparison.samples) {
    names.push_back(analysis.name(sample.algorithm));
    all.insert(all.end(), sample.scores.begin(), sample.scores.end());
  }
  const Axis axis(capitalised(criterion.name()), all,
                  criterion.is_accuracy() ? Axis::Scale::linear : Axis::Scale::automatic);
  Plot plot(comparison.problem->name, axis, names);
  const bool is_ruled = comparison.problem->is_function && axis.is_logarithmic() && axis.covers(kSolved);
  if (is_ruled) plot.rule_at_x(kSolved);
  for (std::size_t k = 0; k < names.size(); ++k) draw_box(plot, k, comparison.samples[k].scores);
  return {"box " + comparison.problem->name,
          "The final " + criterion.name() +
              ", with the best rank on top. A box has the quartiles and the median, its whiskers reach the "
              "extremes, "
              "and the dots are runs." +
              (is_ruled ? " Errors left of the dotted line are ties in the tests." : ""),
          plot.finished()};
}

Figure centre_bias_figure(const Analysis& analysis) {
  if (analysis.centre_biases.empty()) return {};
  std::vector<std::string> names;
  std::vector<double> all{1};
  for (const CentreBias& bias : analysis.centre_biases) {
    names.push_back(analysis.name(bias.algorithm));
    all.insert(all.end(), bias.ratios.begin(), bias.ratios.end());
  }
  Plot plot("Centre bias", Axis("Median error, shifted over unshifted", all, Axis::Scale::logarithmic),
            names);
  plot.rule_at_x(1);
  for (std::size_t k = 0; k < names.size(); ++k) {
    draw_values(plot, k, analysis.centre_biases[k].ratios);
    draw_bar(plot, k, analysis.centre_biases[k].geometric_mean);
  }
  return {"centre-bias",
          "How much the median error grows when a function’s minimum is moved. A dot is a function, and the "
          "bar is "
          "their geometric mean. A method that does not favour the centre of the box stays near 1.",
          plot.finished()};
}

}  // namespace swarmfit::report
