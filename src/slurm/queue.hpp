#pragma once

#include "swarmfit/study.hpp"

// What Slurm's commands are asked.
namespace swarmfit {

/// In a study's folder, for the scripts and the logs.
inline constexpr const char* kSlurmFolder = "slurm";

/// How the names of a folder's jobs start. Slurm's queue is thus the only record of what was submitted.
std::string job_name_prefix(const std::filesystem::path& out);

struct QueuedTask {
  std::string name;
  std::string array_job;
  int index;
  bool running;
};

/// The user's array tasks for that folder. Where Slurm does not answer, there are none, and a note says so.
std::vector<QueuedTask> queued_tasks(const std::filesystem::path& out, const Observer& observer);

/// The most tasks in an array; Slurm's default where it does not say.
int array_limit();

/// Returns the job's number. Throws InputError.
std::string queue_script(const std::filesystem::path& script, std::vector<std::string> options = {});

}  // namespace swarmfit
