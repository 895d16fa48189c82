#include <fmt/core.h>

#include <set>

#include "src/batch/checkpoint_store.hpp"
#include "src/batch/failures.hpp"
#include "src/batch/holdings.hpp"
#include "src/slurm/queue.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

namespace fs = std::filesystem;

void merge_if_behind(const fs::path& out, Holdings& holdings, const Observer& observer) {
  // A copy without its journals may have result files that nothing here could make again.
  if (holdings.done > 0 && !is_merged(out, holdings)) publish(out, holdings, observer);
}

void warn_on_failure(const Observer& observer, const std::function<void()>& merge) try {
  merge();
} catch (const std::runtime_error& fault) {
  observer.say(fmt::format("warning: the result files may lack finished runs: {}", fault.what()));
}

/// Lists the failures that still explain some missing run, and returns those runs.
std::set<RunKey> add_failures(const fs::path& out, const JournalIndex& journals, Status& status) {
  std::set<RunKey> failed;
  for (FailureNote& note : read_failures(out)) {
    std::erase_if(note.runs, [&](RunKey key) { return journals.has(key.job, {key.run, key.fold}); });
    if (!note.runs.empty()) status.failures.push_back(note.failure);
    failed.insert(note.runs.begin(), note.runs.end());
  }
  return failed;
}

void count_runs(const fs::path& out, const Holdings& holdings, Status& status) {
  const std::set<RunKey> failed = add_failures(out, holdings.journals, status);
  const CheckpointStore checkpoints(out);
  for (const JobEntry& job : holdings.manifest.jobs) {
    JobStatus& row = status.jobs.emplace_back(JobStatus{{}, job.problem, job.algorithm, job.device});
    for (const RunId id : all_runs(job.runs, job.folds)) {
      const RunKey key{job.id, id.run, id.fold};
      const auto state = holdings.journals.has(job.id, id) ? &RunCounts::done
                         : failed.contains(key)            ? &RunCounts::failed
                         : checkpoints.has(key)            ? &RunCounts::begun
                                                           : &RunCounts::missing;
      for (RunCounts* counts : std::initializer_list<RunCounts*>{&row, &status}) {
        ++counts->runs;
        ++(counts->*state);
      }
    }
  }
}

}  // namespace

Status study_status(const fs::path& out, const Observer& observer) {
  Status status;
  const bool submitted = fs::is_directory(out / kSlurmFolder);
  if (!submitted || fs::exists(out / kManifestFile)) {
    Holdings holdings(out);
    warn_on_failure(observer, [&] { merge_if_behind(out, holdings, observer); });
    holdings.journals.note_damage(observer);
    if (!fs::exists(out / kJournalFolder) && fs::exists(out / "runs.csv"))
      observer.say("the folder has result files but no journals, so its runs count as missing");
    count_runs(out, holdings, status);
  }
  if (!submitted) return status;
  for (const QueuedTask& task : queued_tasks(out, observer))
    ++(task.running ? status.tasks_running : status.tasks_waiting);
  observer.say("Slurm's logs are in " + (out / kSlurmFolder).string());
  return status;
}

void merge_folder(const fs::path& out, const Observer& observer) {
  warn_on_failure(observer, [&] {
    if (!fs::exists(out / kJournalFolder)) return;
    Holdings holdings(out);
    merge_if_behind(out, holdings, observer);
    if (!holdings.complete())
      observer.say(fmt::format("warning: only {} of the {} runs are done", holdings.done, holdings.runs));
  });
}

}  // namespace swarmfit
