#pragma once

#include "src/report/results/results.hpp"

// Each adds one file to the results, and notes its damaged rows. It throws InputError, with a clause that
// names the file, if that is of no use at all.
namespace swarmfit::report {

void read_settings(const std::filesystem::path& file, Results& results);
/// After the settings. Without them, it learns the problems and algorithms from the rows.
void read_runs(const std::filesystem::path& file, Results& results);

// These come after the runs.
void read_curves(const std::filesystem::path& file, Results& results);
void read_confusion(const std::filesystem::path& file, Results& results);
void read_predictions(const std::filesystem::path& file, Results& results);
void read_centre_bias(const std::filesystem::path& file, Results& results);

void read_timing(const std::filesystem::path& file, Results& results);

}  // namespace swarmfit::report
