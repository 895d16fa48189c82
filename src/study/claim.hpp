#pragma once

#include "src/batch/backlog.hpp"
#include "src/study/manifest.hpp"
#include "src/study/placement.hpp"

// Matching a plan with the folder of its results. A folder must be unused, or hold a study that the plan
// repeats or adds to. Any other is refused with InputError, as is a job that cannot run, and left as it is.
namespace swarmfit {

/// The folder's study, if it has one. Its jobs in the plan get the engines that they began on. This writes
/// nothing and looks for no device.
std::optional<Manifest> adopt_folder(const std::filesystem::path& out, Plan& plan);

/// The same, but new jobs get engines too. Returns what study.json is to hold.
Manifest foresee_folder(const std::filesystem::path& out, Plan& plan, Engines& engines);

/// Also writes that. Where processes do so at once, all follow the first.
Manifest claim_folder(const std::filesystem::path& out, Plan& plan, Engines& engines);

/// For each job of the plan; 0 where the manifest lacks it.
std::vector<std::uint64_t> job_ids(const Plan& plan, const Manifest& manifest);

/// Throws InputError unless the backlog can run here, and would come out as where its jobs began.
void require_same_machine(const std::filesystem::path& out, const Manifest& manifest, const Plan& plan,
                          const Backlog& backlog, Engines& engines);

}  // namespace swarmfit
