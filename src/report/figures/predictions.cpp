// The figures of what the networks predict.
#include <algorithm>
#include <ranges>

#include "src/report/figures/figures.hpp"
#include "src/report/figures/plot.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

using Align = Label::Align;

constexpr std::size_t kMostClasses = 30;
constexpr std::size_t kMostTargets = 6;
constexpr double kCellText = 7, kRowHeight = 17, kRateWidth = 36;

void draw_cell(Drawing& drawing, const Box& box, double share, const std::string& text) {
  if (share > 0) drawing.rectangle(Shape::Kind::area, box, {shade(share)});
  drawing.rectangle(Shape::Kind::outline, box, {kFaint, 0.4});
  if (text.empty()) return;
  drawing.labels.push_back({{(box.left + box.right) / 2, (box.top + box.bottom) / 2},
                            text,
                            Align::middle,
                            false,
                            kCellText,
                            ink_on_shade(share)});
}

Drawing confusion_matrix(const Problem& problem, std::size_t algorithm, const std::string& title) {
  const Series& series = problem.series[algorithm];
  const std::vector<ClassTally> tallies = problem.class_tallies(algorithm);
  const auto classes = static_cast<double>(tallies.size());
  std::vector<std::string> names;
  double width = kRowHeight, widest_name = 0;
  for (const auto& [cell, count] : series.confusion)
    width = std::max(width, text_width(count_text(count), kCellText) + 5);
  for (const std::string& name : problem.classes)
    widest_name = std::max(widest_name, text_width(names.emplace_back(shortened(name, 100))));
  const bool upright = classes * (widest_name + 5) > std::max(200.0, classes * width);
  if (!upright) width = std::max({width, widest_name + 5, 72 / classes});
  const Point size{classes * width, classes * kRowHeight};

  Drawing drawing;
  for (std::size_t actual = 0; actual < tallies.size(); ++actual) {
    const ClassTally& tally = tallies[actual];
    const double top = static_cast<double>(actual) * kRowHeight;
    const auto box = [&](double left, double across) {
      return Box{left, top, left + across, top + kRowHeight};
    };
    for (std::size_t predicted = 0; predicted < tallies.size(); ++predicted) {
      const auto found = series.confusion.find({actual, predicted});
      const double count = found == series.confusion.end() ? 0 : found->second;
      draw_cell(drawing, box(static_cast<double>(predicted) * width, width),
                count > 0 ? count / tally.rows : 0, count > 0 ? count_text(count) : "");
    }
    draw_cell(drawing, box(size.x + 6, kRateWidth), 0, percent_text(tally.true_positive_rate()));
    draw_cell(drawing, box(size.x + 6 + kRateWidth, kRateWidth), 0,
              percent_text(tally.false_negative_rate()));
    drawing.labels.push_back({{-4, top + kRowHeight / 2}, names[actual], Align::end});
    drawing.labels.push_back({{(static_cast<double>(actual) + 0.5) * width, size.y + (upright ? 4 : 8)},
                              names[actual],
                              upright ? Align::end : Align::middle,
                              upright});
  }
  drawing.rectangle(Shape::Kind::outline, {0, 0, size.x, size.y});
  drawing.labels.push_back({{size.x + 6 + kRateWidth / 2, size.y + 8}, "TPR"});
  drawing.labels.push_back({{size.x + 6 + kRateWidth * 1.5, size.y + 8}, "FNR"});
  drawing.labels.push_back({{-widest_name - 14, size.y / 2}, "Actual", Align::middle, true});
  drawing.labels.push_back({{size.x / 2, size.y + (upright ? widest_name + 14 : 21)}, "Predicted"});
  add_title(drawing, {size.x / 2 + kRateWidth, 0}, title);
  return drawing;
}

/// The same for every algorithm, so that they can be compared, and so that one wild network squeezes none of
/// them.
std::vector<double> range_of(const std::vector<Prediction>& predictions) {
  const auto [least, most] = std::ranges::minmax(predictions, {}, &Prediction::actual);
  const double room = most.actual / 5 - least.actual / 5;
  return {least.actual - room, most.actual + room};
}

Figure scatter(const std::string& title, const std::string& target,
               const std::vector<Prediction>& predictions, const Problem& problem) {
  const std::vector<double> range = range_of(predictions);
  const Axis actual("Actual " + target, range, Axis::Scale::linear);
  Plot plot(title, actual, Axis("Predicted", range, Axis::Scale::linear), {165, 165});
  plot.drawing.line(plot.placed({{range[0], range[0]}, {range[1], range[1]}}), {kGrey, 0.7});
  Shape inside{Shape::Kind::dots, {}, {0x0072B2, 2.8, 0.6}}, beyond{Shape::Kind::dots, {}, {0xD55E00, 4}};
  for (const Prediction& each : predictions) {
    const double predicted = std::isnan(each.predicted) ? HUGE_VAL : each.predicted;
    (actual.covers(predicted) ? inside : beyond).points.push_back({plot.x(each.actual), plot.y(predicted)});
  }
  plot.drawing.shapes.insert(plot.drawing.shapes.end(), {inside, beyond});
  return {"predictions " + title + " " + target,
          "Predicted against actual, for " + count_text(static_cast<double>(predictions.size())) + " " +
              problem.scored_rows() + " of the first run." +
              (beyond.points.empty() ? "" : " The larger dots at an edge lie beyond it."),
          plot.finished()};
}

}  // namespace

std::vector<std::string> undrawn_predictions(const Comparison& comparison) {
  const Problem& problem = *comparison.problem;
  const Series& leader = problem.series[comparison.samples.front().algorithm];
  if (leader.confusion.empty() && leader.predictions.empty()) return {};
  if (problem.classes.size() > kMostClasses)
    return {"No confusion matrix is drawn for more than " + std::to_string(kMostClasses) + " classes."};
  std::vector<std::string> notes;
  if (comparison.samples.size() > kMostSeries)
    notes.push_back("Only the " + std::to_string(kMostSeries) + " best algorithms’ predictions are drawn.");
  if (leader.predictions.size() > kMostTargets)
    notes.push_back("Only " + std::to_string(kMostTargets) + " of the targets are drawn.");
  return notes;
}

std::vector<Figure> confusion_figures(const Analysis& analysis, const Comparison& comparison) {
  const Problem& problem = *comparison.problem;
  std::vector<Figure> figures;
  for (const Sample& sample : comparison.samples | std::views::take(kMostSeries)) {
    if (problem.series[sample.algorithm].confusion.empty() || problem.classes.size() > kMostClasses) continue;
    const std::string title = problem.name + ", " + analysis.name(sample.algorithm);
    figures.push_back({"confusion " + title,
                       capitalised(problem.scored_rows()) +
                           ", summed over the runs, with each class’s true-positive "
                           "and false-negative rates.",
                       confusion_matrix(problem, sample.algorithm, title)});
  }
  return figures;
}

std::vector<Figure> prediction_figures(const Analysis& analysis, const Comparison& comparison) {
  const Problem& problem = *comparison.problem;
  std::vector<Figure> figures;
  for (const Sample& sample : comparison.samples | std::views::take(kMostSeries)) {
    const std::string title = problem.name + ", " + analysis.name(sample.algorithm);
    for (const auto& [target, predictions] :
         problem.series[sample.algorithm].predictions | std::views::take(kMostTargets))
      figures.push_back(scatter(title, target, predictions, problem));
  }
  return figures;
}

}  // namespace swarmfit::report
