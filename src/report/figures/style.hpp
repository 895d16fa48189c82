#pragma once

#include "src/report/figures/drawing.hpp"

namespace swarmfit::report {

/// The most series that one figure can keep apart.
inline constexpr std::size_t kMostSeries = 12;

/// How a series looks. Each has a marker of its own, so that colour is never all that tells two apart.
struct SeriesStyle {
  explicit SeriesStyle(std::size_t series);

  void mark(Drawing& drawing, Point at) const;

  std::size_t number;
  Pen pen;
};

/// From white at 0 to a dark blue at 1, ever darker.
Colour shade(double share);
/// For text on that shade.
Colour ink_on_shade(double share);

}  // namespace swarmfit::report
