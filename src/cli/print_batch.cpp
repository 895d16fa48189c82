#include <fmt/core.h>

#include "src/cli/print.hpp"
#include "src/cli/text_table.hpp"
#include "src/support/json.hpp"
#include "src/support/names.hpp"

namespace swarmfit::cli {
namespace {

std::string unless_zero(std::int64_t count) { return count == 0 ? "" : std::to_string(count); }

std::string bytes_text(double bytes) {
  if (bytes < 1e6) return fmt::format("{:.0f} kB", bytes / 1e3);
  return bytes < 1e9 ? fmt::format("{:.0f} MB", bytes / 1e6) : fmt::format("{:.1f} GB", bytes / 1e9);
}

std::string time_text(double seconds) {
  return seconds < 10 ? fmt::format("{:.2f} s", seconds) : duration_text(seconds);
}

Json counts_json(const RunCounts& counts) {
  return {{"runs", counts.runs},
          {"done", counts.done},
          {"begun", counts.begun},
          {"missing", counts.missing},
          {"failed", counts.failed}};
}

}  // namespace

void print_preview(const Preview& preview) {
  std::vector<TextRow> rows{
      {"problem", "algorithm", "device", "dim", "evaluations", "runs", "to do", "time", "memory a run"}};
  std::int64_t to_do = 0;
  for (const JobPreview& job : preview.jobs) {
    rows.push_back({job.problem, job.algorithm, job.device, std::to_string(job.dim),
                    std::to_string(job.evaluations), std::to_string(job.runs), std::to_string(job.to_do),
                    job.to_do > 0 ? time_text(job.seconds) : "", bytes_text(job.run_bytes)});
    to_do += job.to_do;
  }
  fmt::print("{}\n{} to do: roughly {}, {} of memory and {} on disk\n", text_table(rows, 3),
             counted(to_do, "run"), time_text(preview.seconds), bytes_text(preview.memory_bytes),
             bytes_text(preview.disk_bytes));
}

void print_status(const Status& status) {
  std::vector<TextRow> rows{{"problem", "algorithm", "device", "runs", "done", "begun", "missing", "failed"}};
  for (const JobStatus& job : status.jobs) {
    rows.push_back({job.problem, job.algorithm, job.device, std::to_string(job.runs),
                    std::to_string(job.done), unless_zero(job.begun), unless_zero(job.missing),
                    unless_zero(job.failed)});
  }
  if (status.jobs.empty()) {
    fmt::print("No task has begun its work.\n");
  } else {
    fmt::print("{}\n{} of {} done, {} begun, {} missing, {} failed\n", text_table(rows, 3), status.done,
               counted(status.runs, "run"), status.begun, status.missing, status.failed);
  }
  for (const Failure& failure : status.failures)
    fmt::print("{}\n", printable(fmt::format("Shard {} failed on {}: {}", failure.shard, failure.host,
                                             failure.message)));
  if (status.tasks_running + status.tasks_waiting > 0) {
    fmt::print("On Slurm: {} running, {} waiting\n", counted(status.tasks_running, "task"),
               status.tasks_waiting);
  } else if (status.done < status.runs) {
    fmt::print("Unless it is under way, repeat the command that began the study to finish it.\n");
  }
}

void print_status_json(const Status& status) {
  Json json = counts_json(status);
  json["jobs"] = Json::array();
  json["failures"] = Json::array();
  for (const JobStatus& job : status.jobs) {
    Json row{{"problem", job.problem}, {"algorithm", job.algorithm}, {"device", job.device}};
    row.update(counts_json(job));
    json["jobs"].push_back(row);
  }
  for (const Failure& failure : status.failures)
    json["failures"].push_back(
        {{"shard", failure.shard}, {"host", failure.host}, {"message", failure.message}});
  json["tasks_running"] = status.tasks_running;
  json["tasks_waiting"] = status.tasks_waiting;
  fmt::print("{}", json_text(json));
}

void print_submission(const Submission& submission) {
  if (submission.tasks == 0) return fmt::print("Nothing to queue.\n");
  if (submission.array_job.empty())
    return fmt::print("{}\n{}", submission.array_script, submission.report_script);
  fmt::print("Queued array {} with {}\n", submission.array_job, counted(submission.tasks, "task"));
  if (!submission.report_job.empty()) fmt::print("Queued report {}\n", submission.report_job);
}

}  // namespace swarmfit::cli
