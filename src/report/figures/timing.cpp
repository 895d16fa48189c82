#include <algorithm>

#include "src/report/figures/figures.hpp"
#include "src/report/figures/plot.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

/// The place of a name in a list, which gains it if it is new.
std::size_t place_of(const std::string& name, std::vector<std::string>& names) {
  const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (place == names.size()) names.push_back(name);
  return place;
}

/// The least and the most, which a damaged file may lack.
std::pair<double, double> extremes(const Timing& timing) {
  return {timing.least > 0 ? std::min(timing.least, timing.median) : timing.median,
          std::fmax(timing.most, timing.median)};
}

Drawing by_work(const std::vector<Timing>& timings, const Axis& seconds, std::vector<std::string>& engines) {
  constexpr double kLane = 5;
  std::vector<std::string> works;
  for (const Timing& timing : timings) place_of(timing.work, works);
  const auto lanes = static_cast<double>(engines.size());
  Plot plot("Time on each engine", seconds, works, kLane * lanes + 10);
  for (const Timing& timing : timings) {
    const std::size_t engine = place_of(timing.engine, engines);
    const SeriesStyle style(engine);
    const double y =
        plot.row(place_of(timing.work, works)) + kLane * (static_cast<double>(engine) - (lanes - 1) / 2);
    const auto [least, most] = extremes(timing);
    plot.drawing.line({{plot.x(least), y}, {plot.x(most), y}}, {style.pen.colour});
    style.mark(plot.drawing, {plot.x(timing.median), y});
  }
  for (std::size_t k = 0; k < engines.size(); ++k) plot.add_to_legend(engines[k], SeriesStyle(k), false);
  return plot.finished();
}

Drawing by_size(const std::vector<Timing>& timings, const Axis& seconds,
                const std::vector<std::string>& engines) {
  std::vector<double> sizes(timings.size());
  std::ranges::transform(timings, sizes.begin(), &Timing::value);
  Plot plot("Time for " + timings.back().work,
            Axis(capitalised(timings.back().sweep), sizes, Axis::Scale::logarithmic), seconds);
  for (std::size_t k = 0; k < engines.size(); ++k) {
    const SeriesStyle style(k);
    std::vector<Point> medians;
    for (const Timing& timing : timings) {
      if (timing.engine != engines[k]) continue;
      medians.push_back({timing.value, timing.median});
      const auto [least, most] = extremes(timing);
      plot.drawing.line(plot.placed({{timing.value, least}, {timing.value, most}}), {style.pen.colour});
    }
    std::ranges::sort(medians, {}, &Point::x);
    plot.add_curve(medians, engines[k], style);
  }
  return plot.finished();
}

}  // namespace

Figure timing_figure(const std::vector<Timing>& timings) {
  std::vector<std::string> engines;
  std::vector<double> times;
  for (const Timing& timing : timings) {
    place_of(timing.engine, engines);
    times.insert(times.end(), {extremes(timing).first, extremes(timing).second});
  }
  const Axis seconds("Seconds", times, Axis::Scale::logarithmic);
  const std::string& sweep = timings.front().sweep;
  return {"timing " + sweep,
          "The median time of the repeats, with a line from the least to the most. Start-up is left out.",
          sweep.empty() ? by_work(timings, seconds, engines) : by_size(timings, seconds, engines)};
}

}  // namespace swarmfit::report
