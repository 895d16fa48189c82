#pragma once

#include "swarmfit/study.hpp"

// Looking at a study before and while it runs.
namespace swarmfit {

/// One algorithm on one problem, before it is run.
struct JobPreview {
  std::string problem;
  std::string algorithm;
  std::string device;
  std::int64_t runs = 0;  ///< Runs times folds.
  std::int64_t to_do = 0;
  int dim = 0;  ///< Weights, or a function's dimensions.
  std::int64_t evaluations = 0;
  double seconds = 0;    ///< For the runs to do, if they had the machine to themselves.
  double run_bytes = 0;  ///< The memory of one run.
};

/// All figures are rough, and for the runs to do on this machine.
struct Preview {
  std::vector<JobPreview> jobs;
  double seconds = 0;
  double memory_bytes = 0;  ///< Of the process, without a GPU's.
  double disk_bytes = 0;
};

/// What `run_study` would do. It refuses the same input, and writes nothing.
Preview preview_study(const Study& study, const std::filesystem::path& out, const Observer& observer = {},
                      Shard shard = {});

/// Each run counts in one of the last four.
struct RunCounts {
  std::int64_t runs = 0;
  std::int64_t done = 0;
  std::int64_t failed = 0;  ///< Left undone by a shard that ended in an error.
  std::int64_t begun = 0;   ///< With a checkpoint.
  std::int64_t missing = 0;
};

struct JobStatus : RunCounts {
  std::string problem;
  std::string algorithm;
  std::string device;
};

struct Failure {
  std::string shard;
  std::string host;
  std::string message;
};

struct Status : RunCounts {
  std::vector<JobStatus> jobs;  ///< None before the first of a submitted study's tasks starts.
  std::vector<Failure> failures;
  int tasks_running = 0;  ///< On Slurm.
  int tasks_waiting = 0;
};

/// Also merges, as `merge_folder` does. Throws InputError if the folder holds no study.
Status study_status(const std::filesystem::path& out, const Observer& observer = {});

/// Brings the result files up to date with the journals, if the folder has any. Where that fails, as in a
/// read-only folder, a note says so and the files stay as they are.
void merge_folder(const std::filesystem::path& out, const Observer& observer = {});

}  // namespace swarmfit
