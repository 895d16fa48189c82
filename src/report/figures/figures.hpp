#pragma once

#include "src/report/analysis/analysis.hpp"
#include "src/report/figures/drawing.hpp"

namespace swarmfit::report {

/// One that has nothing to show has no name.
struct Figure {
  std::string name;
  std::string caption;
  Drawing drawing;
};

// Of one problem.
Figure convergence_figure(const Analysis& analysis, const Comparison& comparison);
Figure box_figure(const Analysis& analysis, const Comparison& comparison);
std::vector<Figure> confusion_figures(const Analysis& analysis, const Comparison& comparison);
std::vector<Figure> prediction_figures(const Analysis& analysis, const Comparison& comparison);
/// What those two leave out, in sentences.
std::vector<std::string> undrawn_predictions(const Comparison& comparison);

// Of the study.
Figure critical_difference_figure(const Analysis& analysis);
Figure ranks_figure(const Analysis& analysis);
Figure ecdf_figure(const Analysis& analysis);
Figure centre_bias_figure(const Analysis& analysis);
Figure timing_figure(const std::vector<Timing>& timings);

}  // namespace swarmfit::report
