#include "src/report/figures/style.hpp"

#include <cmath>
#include <numbers>

namespace swarmfit::report {
namespace {

/// Okabe and Ito's colours for all kinds of colour vision, without the yellow, which fades in print.
constexpr Colour kColours[] = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0x000000, 0xE69F00, 0x56B4E9};

/// A polygon whose corners lie on two circles in turn.
struct Marker {
  int corners;
  double outer, inner;
  double turn;
};

constexpr Marker kMarkers[] = {{12, 2.4, 2.4, 0}, {4, 3, 3, 0.125},   {3, 3.3, 3.3, 0},
                               {4, 3.1, 3.1, 0},  {3, 3.3, 3.3, 0.5}, {10, 3.7, 1.7, 0}};

}  // namespace

SeriesStyle::SeriesStyle(std::size_t series)
    : number(series % kMostSeries), pen{kColours[number % std::size(kColours)], 1.1} {
  if (number >= std::size(kMarkers)) pen.dashes = {4, 1.6};
}

void SeriesStyle::mark(Drawing& drawing, Point at) const {
  const Marker& marker = kMarkers[number % std::size(kMarkers)];
  std::vector<Point> corners;
  for (int k = 0; k < marker.corners; ++k) {
    const double angle = 2 * std::numbers::pi * (marker.turn + static_cast<double>(k) / marker.corners);
    const double radius = k % 2 == 0 ? marker.outer : marker.inner;
    corners.push_back({at.x + radius * std::sin(angle), at.y - radius * std::cos(angle)});
  }
  const bool is_hollow = number >= std::size(kMarkers);
  drawing.shapes.push_back({Shape::Kind::area, corners, {is_hollow ? kWhite : pen.colour}});
  if (is_hollow) drawing.shapes.push_back({Shape::Kind::outline, corners, {pen.colour, 0.8}});
}

Colour shade(double share) {
  constexpr Colour kDarkest = 0x08457E;
  Colour colour = 0;
  for (const unsigned shift : {16, 8, 0})
    colour |= static_cast<Colour>(std::lerp(255.0, kDarkest >> shift & 0xFFU, share)) << shift;
  return colour;
}

Colour ink_on_shade(double share) { return share > 0.6 ? kWhite : kBlack; }

}  // namespace swarmfit::report
