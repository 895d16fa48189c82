#pragma once

#include "src/report/figures/axis.hpp"
#include "src/report/figures/style.hpp"

namespace swarmfit::report {

/// Axes, with the origin of the drawing at their top left corner.
class Plot {
 public:
  Plot(const std::string& title, Axis horizontal, Axis vertical, Point size = {290, 180});
  /// With a named row for each item instead of a vertical scale.
  Plot(const std::string& title, Axis horizontal, const std::vector<std::string>& rows,
       double row_height = 16);

  [[nodiscard]] double x(double value) const { return x_.place(value) * size_.x; }
  [[nodiscard]] double y(double value) const { return (1 - y_.place(value)) * size_.y; }
  [[nodiscard]] double row(std::size_t number) const {
    return (static_cast<double>(number) + 0.5) * row_height_;
  }
  [[nodiscard]] std::vector<Point> placed(std::vector<Point> values) const;

  /// A line through the values, with a few markers, and an entry in the legend.
  void add_curve(const std::vector<Point>& values, const std::string& name, const SeriesStyle& style);
  void add_to_legend(const std::string& name, const SeriesStyle& style, bool with_line);
  /// A dotted line across the plot, if the axis reaches that value.
  void rule_at_x(double value);
  void rule_at_y(double value);

  /// With the legend below.
  Drawing finished();

  Drawing drawing;

 private:
  struct Key {
    std::string name;
    SeriesStyle style;
    bool with_line;
  };

  void draw_frame(const std::string& title);
  void draw_vertical_axis();

  Axis x_;
  Axis y_{"", {}, Axis::Scale::linear};
  Point size_;
  double row_height_ = 0;
  std::vector<Key> legend_;
};

/// Centred above `at`.
void add_title(Drawing& drawing, Point at, const std::string& title);

}  // namespace swarmfit::report
