#pragma once

#include "src/report/analysis/analysis.hpp"
#include "src/report/tables/table.hpp"

// A table that has nothing to show has no groups.
namespace swarmfit::report {

// These have a group of rows for each problem.
Table summary_table(const Analysis& analysis);
Table objective_table(const Analysis& analysis);
Table held_out_scores_table(const Analysis& analysis);
Table training_scores_table(const Analysis& analysis);
Table best_training_scores_table(const Analysis& analysis);
Table target_table(const Analysis& analysis);
Table class_rates_table(const Analysis& analysis);
Table tests_table(const Analysis& analysis);

Table standings_table(const Analysis& analysis);
Table friedman_table(const Analysis& analysis);
Table tallies_table(const Analysis& analysis);
Table centre_bias_table(const Analysis& analysis);
Table timing_table(const std::vector<Timing>& timings);

}  // namespace swarmfit::report
