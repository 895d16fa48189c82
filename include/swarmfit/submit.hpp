#pragma once

#include "swarmfit/study.hpp"

namespace swarmfit {

struct SubmitOptions {
  std::filesystem::path program;  ///< The swarmfit that the jobs run.
  bool dry_run = false;           ///< Queue nothing and write nothing.
};

/// All is empty if nothing had to be queued.
struct Submission {
  int tasks = 0;
  std::string array_script;
  std::string report_script;
  std::string array_job;  ///< Slurm's numbers; empty in a dry run.
  std::string report_job;
};

/// Queues on Slurm the shards that have runs missing and are not queued yet, and a report to follow them.
/// Throws InputError, also where Slurm refuses the request.
Submission submit_study(const Study& study, const std::filesystem::path& out, const SubmitOptions& options,
                        const Observer& observer = {});

}  // namespace swarmfit
