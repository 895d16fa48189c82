#pragma once

#include "swarmfit/batch.hpp"
#include "swarmfit/inspect.hpp"
#include "swarmfit/inventory.hpp"
#include "swarmfit/predict.hpp"
#include "swarmfit/selftest.hpp"
#include "swarmfit/submit.hpp"
#include "swarmfit/timing.hpp"

// What each command writes to standard output.
namespace swarmfit::cli {

void print_summary(const std::vector<SummaryRow>& summary);
void print_preview(const Preview& preview);
void print_status(const Status& status);
void print_status_json(const Status& status);
void print_submission(const Submission& submission);
void print_training(const Training& training);
void print_predictions(const Predictions& predictions);
void print_inspection(const Inspection& table);
void print_inspection_json(const Inspection& table);
void print_timing(const std::vector<TimingRow>& rows);
/// A line of the table; the header comes before the first.
void print_check(const CheckResult& result, bool first);
void print_inventory(const Inventory& inventory);
void print_inventory_json(const Inventory& inventory);

}  // namespace swarmfit::cli
