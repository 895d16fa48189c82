#include "src/report/figures/axis.hpp"

#include <algorithm>
#include <cmath>

#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

constexpr double kMargin = 0.025;
constexpr double kBeyondBreak = 0.1;
constexpr double kMostSteps = 7;
/// Beyond these, a linear axis would overflow or underflow.
constexpr double kHuge = 1e300, kTiny = 1e-300;

double round_step(double least) {
  const double unit = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * unit >= least) return factor * unit;
  }
  return 10 * unit;
}

int exponent_of(double value) { return static_cast<int>(std::floor(std::log10(value) + 1e-9)); }

std::string power_text(int exponent) {
  std::string text = "10";
  for (const char letter : std::to_string(exponent))
    text += letter == '-' ? "⁻" : characters("⁰¹²³⁴⁵⁶⁷⁸⁹")[letter - '0'];
  return text;
}

/// With the digits that tell neighbours `step` apart.
std::string tick_text(double value, double step, bool plain) {
  if (value == 0) return "0";
  const int last = exponent_of(step);
  const double size = std::abs(value);
  return (value < 0 ? "−" : "") + (!plain      ? number_text(size, exponent_of(size) - last + 1)
                                   : last >= 0 ? count_text(size)
                                               : decimal_text(size, -last));
}

}  // namespace

Axis::Axis(std::string name, const std::vector<double>& values, Scale scale)
    : title(std::move(name)), least_(HUGE_VAL), most_(-HUGE_VAL) {
  double least_positive = HUGE_VAL;
  for (const double value : values) {
    has_infinity_ |= value == HUGE_VAL;
    if (!std::isfinite(value)) continue;
    least_ = std::min(least_, value);
    most_ = std::max(most_, value);
    if (value > 0) least_positive = std::min(least_positive, value);
  }
  if (least_ > most_) least_ = most_ = 0;
  const bool is_wide = least_ >= 0 && most_ > 20 * least_positive;
  logarithmic_ = most_ > 0 && (scale == Scale::logarithmic || (scale == Scale::automatic && is_wide));
  if (logarithmic_) {
    has_zero_ = least_ <= 0;
    least_ = least_positive;
    if (most_ > 2 * least_) return;
    least_ = std::max(least_ / 2, std::min(least_, kTiny));
    most_ = std::max(most_, std::min(2 * most_, kHuge));
    return;
  }
  least_ = std::clamp(least_, -kHuge, kHuge);
  most_ = std::clamp(most_, -kHuge, kHuge);
  const double size = std::max(-least_, most_);
  if (most_ - least_ > std::max(1e-6 * size, kTiny)) return;
  const double room = size > kTiny ? 0.05 * size : 1;
  least_ = least_ >= 0 ? std::max(0.0, least_ - room) : least_ - room;
  most_ += room;
}

double Axis::place(double value) const {
  if (has_zero_ && value <= 0) return kMargin;
  if (has_infinity_ && value == HUGE_VAL) return 1 - kMargin;
  const auto scaled = [&](double number) { return logarithmic_ ? std::log10(number) : number; };
  const double share =
      (scaled(std::clamp(value, least_, most_)) - scaled(least_)) / (scaled(most_) - scaled(least_));
  return std::lerp(kMargin + (has_zero_ ? kBeyondBreak : 0), 1 - kMargin - (has_infinity_ ? kBeyondBreak : 0),
                   share);
}

std::vector<double> Axis::breaks() const {
  std::vector<double> places;
  if (has_zero_) places.push_back(kMargin + kBeyondBreak / 2);
  if (has_infinity_) places.push_back(1 - kMargin - kBeyondBreak / 2);
  return places;
}

std::vector<Axis::Tick> Axis::linear_ticks() const {
  const double step = round_step((most_ - least_) / kMostSteps);
  const double size = std::max(-least_, most_);
  std::vector<Tick> ticks;
  const double first = std::ceil(least_ / step - 1e-9);
  for (int k = 0; first + k <= most_ / step + 1e-9; ++k) {
    const double value = (first + k) * step;
    ticks.push_back({place(value), tick_text(value, step, size >= 1e-3 && size < 1e6)});
  }
  return ticks;
}

std::vector<Axis::Tick> Axis::decade_ticks() const {
  const double decades = std::log10(most_) - std::log10(least_);
  const int step = std::max(1, static_cast<int>(round_step(decades / kMostSteps)));
  const bool plain = least_ >= 1e-3 && most_ < 1e6;
  std::vector<Tick> ticks;
  for (int exponent = exponent_of(least_); exponent <= exponent_of(most_); ++exponent) {
    for (const int factor : {1, 2, 5}) {
      const double unit = std::pow(10.0, exponent), value = factor * unit;
      if (exponent % step != 0 || (factor > 1 && decades > 2.2) || !covers(value)) continue;
      const std::string power = (factor > 1 ? std::to_string(factor) + "×" : "") + power_text(exponent);
      ticks.push_back({place(value), plain || exponent == 0 ? tick_text(value, unit, true) : power});
    }
  }
  return ticks;
}

std::vector<Axis::Tick> Axis::ticks() const {
  std::vector<Tick> ticks =
      logarithmic_ && (most_ > 6 * least_ || most_ < kTiny) ? decade_ticks() : linear_ticks();
  if (ticks.empty()) ticks.push_back({place(most_), number_text(most_, 2)});
  if (has_zero_) ticks.insert(ticks.begin(), {place(0), "0"});
  if (has_infinity_) ticks.push_back({place(HUGE_VAL), "∞"});
  return ticks;
}

}  // namespace swarmfit::report
