#include "src/report/figures/plot.hpp"

#include <algorithm>
#include <cmath>

namespace swarmfit::report {
namespace {

using Align = Label::Align;

constexpr double kTick = 3;
const Pen kGrid{kFaint, 0.4};
const Pen kRule{kGrey, 0.7, 1, {1, 2}};

void draw_break(Drawing& drawing, Point at) {
  drawing.rectangle(Shape::Kind::area, {at.x - 1.2, at.y - 1.2, at.x + 1.2, at.y + 1.2}, {kWhite});
  for (const double offset : {-1.2, 1.2})
    drawing.line({{at.x - 2.5 + offset, at.y + 2.5 + offset}, {at.x + 2.5 + offset, at.y - 2.5 + offset}});
}

}  // namespace

void add_title(Drawing& drawing, Point at, const std::string& title) {
  constexpr double kSize = 9;
  drawing.labels.push_back({.at = {at.x, at.y - 10}, .text = shortened(title, 300, kSize), .size = kSize});
}

Plot::Plot(const std::string& title, Axis horizontal, Axis vertical, Point size)
    : x_(std::move(horizontal)), y_(std::move(vertical)), size_(size) {
  draw_vertical_axis();
  draw_frame(title);
  for (const double place : y_.breaks()) draw_break(drawing, {0, (1 - place) * size_.y});
}

Plot::Plot(const std::string& title, Axis horizontal, const std::vector<std::string>& rows, double row_height)
    : x_(std::move(horizontal)),
      size_{260, row_height * static_cast<double>(rows.size())},
      row_height_(row_height) {
  for (std::size_t k = 0; k < rows.size(); ++k)
    drawing.labels.push_back({{-5, row(k)}, shortened(rows[k]), Align::end});
  draw_frame(title);
}

void Plot::draw_vertical_axis() {
  double widest = 0, last = HUGE_VAL;
  for (const auto& [place, text] : y_.ticks()) {
    const double height = (1 - place) * size_.y;
    drawing.line({{0, height}, {size_.x, height}}, kGrid);
    drawing.line({{-kTick, height}, {0, height}});
    if (last - height < kTextSize + 1) continue;
    last = height;
    drawing.labels.push_back({{-kTick - 2, height}, text, Align::end});
    widest = std::max(widest, text_width(text));
  }
  drawing.labels.push_back({{-widest - 15, size_.y / 2}, shortened(y_.title, size_.y), Align::middle, true});
}

void Plot::draw_frame(const std::string& title) {
  const std::vector<Axis::Tick> ticks = x_.ticks();
  double taken = -HUGE_VAL;
  for (const auto& [place, text] : ticks) {
    const double along = place * size_.x;
    drawing.line({{along, 0}, {along, size_.y}}, kGrid);
    drawing.line({{along, size_.y}, {along, size_.y + kTick}});
    const Label label{{along, size_.y + 10}, text};
    if (label.box().left < taken + 4) continue;
    taken = label.box().right;
    drawing.labels.push_back(label);
  }
  drawing.rectangle(Shape::Kind::outline, {0, 0, size_.x, size_.y});
  for (const double place : x_.breaks()) draw_break(drawing, {place * size_.x, size_.y});
  drawing.labels.push_back({{size_.x / 2, size_.y + 23}, shortened(x_.title, size_.x)});
  add_title(drawing, {size_.x / 2, 0}, title);
}

std::vector<Point> Plot::placed(std::vector<Point> values) const {
  for (Point& value : values) value = {x(value.x), y(value.y)};
  return values;
}

void Plot::add_curve(const std::vector<Point>& values, const std::string& name, const SeriesStyle& style) {
  const std::vector<Point> points = placed(values);
  drawing.line(points, style.pen);
  // Staggered, so that each of several curves that coincide still shows.
  const std::size_t gap = points.size() > 2 * kMostSeries ? points.size() / 4 : 1;
  const std::size_t first = (legend_.size() * 5 % kMostSeries * 2 + 1) * gap / (2 * kMostSeries);
  for (std::size_t k = first; k < points.size(); k += gap) style.mark(drawing, points[k]);
  add_to_legend(name, style, true);
}

void Plot::add_to_legend(const std::string& name, const SeriesStyle& style, bool with_line) {
  legend_.push_back({shortened(name, 250), style, with_line});
}

void Plot::rule_at_x(double value) {
  if (x_.covers(value)) drawing.line({{x(value), 0}, {x(value), size_.y}}, kRule);
}

void Plot::rule_at_y(double value) {
  if (y_.covers(value)) drawing.line({{0, y(value)}, {size_.x, y(value)}}, kRule);
}

Drawing Plot::finished() {
  constexpr double kSample = 20, kLine = 12, kOverhang = 30;
  double width = 0;
  for (const Key& key : legend_) width = std::max(width, kSample + 14 + text_width(key.name));
  const auto fitting = static_cast<std::size_t>((size_.x + kOverhang + 10) / std::max(width, 1.0));
  const auto shared_among = [&](std::size_t parts) {
    return std::max<std::size_t>(1, (legend_.size() + parts - 1) / parts);
  };
  const std::size_t columns = shared_among(shared_among(std::max<std::size_t>(1, fitting)));
  const double left = std::min((size_.x - width * static_cast<double>(columns)) / 2 + 5,
                               size_.x + 10 - width * static_cast<double>(columns));
  for (std::size_t k = 0; k < legend_.size(); ++k) {
    const std::size_t line = k / columns;
    const Point at{left + width * static_cast<double>(k % columns),
                   size_.y + 40 + kLine * static_cast<double>(line)};
    const Key& key = legend_[k];
    if (key.with_line) drawing.line({at, {at.x + kSample, at.y}}, key.style.pen);
    key.style.mark(drawing, {at.x + kSample * (key.with_line ? 0.5 : 0.85), at.y});
    drawing.labels.push_back({{at.x + kSample + 4, at.y}, key.name, Align::start});
  }
  return std::move(drawing);
}

}  // namespace swarmfit::report
