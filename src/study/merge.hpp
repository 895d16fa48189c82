#pragma once

#include "src/study/journal.hpp"
#include "src/study/manifest.hpp"

namespace swarmfit {

/// Calls `use` with each run of the job that the journals have, in order.
void for_each_record(const JobEntry& job, JournalIndex& journals, const std::function<void(RunRecord)>& use);

/// Writes the result files from the journals, a run at a time. Throws Interrupted.
std::vector<SummaryRow> merge_results(const std::filesystem::path& out, const std::vector<JobEntry>& jobs,
                                      JournalIndex& journals, const Observer& observer);

}  // namespace swarmfit
