#pragma once

#include "src/study/merge.hpp"
#include "src/study/placement.hpp"

namespace swarmfit {

struct Outcome {
  std::vector<JobEntry> jobs;
  JournalIndex journals;
  std::vector<SummaryRow> summary;
};

/// Does the shard's runs that `out` lacks, and merges all that is there.
Outcome execute(Plan& plan, const std::filesystem::path& out, const Observer& observer,
                const DeviceFinder& find_devices = find_cuda_devices, Shard shard = {});

}  // namespace swarmfit
