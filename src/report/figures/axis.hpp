#pragma once

#include <string>
#include <vector>

namespace swarmfit::report {

/// Maps values to [0, 1]. What its scale cannot show, infinity and a logarithm's zero, gets a place of its
/// own at an end, beyond a break.
class Axis {
 public:
  /// `automatic` is logarithmic where the values span more than a factor of 20 and none is negative.
  enum class Scale { linear, logarithmic, automatic };

  struct Tick {
    double place;
    std::string text;
  };

  /// It covers the values, and ignores any NaN.
  Axis(std::string name, const std::vector<double>& values, Scale scale);

  [[nodiscard]] double place(double value) const;
  /// Whether the value is on the scale itself.
  [[nodiscard]] bool covers(double value) const { return value >= least_ && value <= most_; }
  [[nodiscard]] bool is_logarithmic() const { return logarithmic_; }
  /// In ascending order.
  [[nodiscard]] std::vector<Tick> ticks() const;
  [[nodiscard]] std::vector<double> breaks() const;

  std::string title;

 private:
  [[nodiscard]] std::vector<Tick> linear_ticks() const;
  [[nodiscard]] std::vector<Tick> decade_ticks() const;

  double least_, most_;
  bool logarithmic_ = false;
  bool has_zero_ = false;
  bool has_infinity_ = false;
};

}  // namespace swarmfit::report
