#include "swarmfit/submit.hpp"

#include <fmt/format.h>

#include <set>

#include "src/batch/shards.hpp"
#include "src/slurm/queue.hpp"
#include "src/slurm/scripts.hpp"
#include "src/study/claim.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

namespace fs = std::filesystem;

/// A login node may have no GPU, so this goes by what was asked for and by where the folder's jobs began.
void settle_resources(Study& study, const Plan& plan, SlurmRequest& request) {
  const bool began_on_gpu =
      std::ranges::count(plan.jobs, EngineKind::cpu, &Job::engine) < std::ssize(plan.jobs);
  const bool needs_gpu = began_on_gpu || plan.device.kind == DeviceRequest::Kind::cuda;
  if (request.gpus.empty()) request.gpus = needs_gpu ? "1" : "0";
  const auto refuse = [&](const char* message) {
    throw InputError(fmt::format("{}: {}", study.slurm.settings.at("gpus").origin, message));
  };
  if (request.gpus == "0" && needs_gpu) refuse("the study runs on a GPU; raise 'gpus', or use --device cpu");
  if (request.gpus != "0" && plan.device.kind == DeviceRequest::Kind::cpu)
    refuse("the study runs on the CPU, and would leave the GPUs idle; remove 'gpus' or 'device'");
  // Where nothing confines a job, it would otherwise take the cards of others.
  if (request.gpus == "0") study.set("device", "cpu", "");
  // A task uses the cores that it is given.
  if (study.top.settings.erase("threads") > 0 && !request.cpus) request.cpus = plan.device.threads;
}

void require_files(const Plan& plan) {
  for (const Problem* problem : plan.problems) {
    const std::string& source = problem->label.source;
    if (source == "-" || source.starts_with("/dev/"))
      throw InputError(problem->label.origin +
                       ": a job cannot read this process's input; save the table as a file");
  }
}

/// The same for the same study and request, so that a second submission finds the first one's shards.
int count_shards(const Plan& plan, const SlurmRequest& request, const Observer& observer) {
  constexpr double kSecondsPerTask = 600;
  constexpr double kMostByDefault = 100;
  double runs = 0;
  double seconds = 0;
  for (const Job& job : plan.jobs) {
    runs += static_cast<double>(job.runs.size());
    seconds += static_cast<double>(job.runs.size()) * run_cost(job) / request.cpus.value_or(1);
  }
  // A GPU does best with all runs at once.
  const double usual =
      request.gpus == "0" ? std::clamp(std::ceil(seconds / kSecondsPerTask), 1.0, kMostByDefault) : 1;
  const auto wanted = static_cast<int>(std::min(runs, request.tasks ? *request.tasks : usual));
  const int limit = array_limit();
  if (limit < 1) throw InputError("this cluster allows no job arrays; queue jobs of 'run --shard' instead");
  if (wanted > limit)
    observer.say(fmt::format("the cluster allows {} tasks in an array, so each takes more runs", limit));
  return std::min(wanted, limit);
}

std::set<int> unfinished_shards(const fs::path& out, const Plan& plan,
                                const std::optional<Manifest>& manifest, int shards) {
  const std::vector<std::uint64_t> ids = job_ids(plan, manifest.value_or(Manifest{}));
  const JournalIndex journals(out / kJournalFolder);
  std::set<int> unfinished;
  deal_runs(plan, shards, [&](std::size_t job, RunId id, int shard) {
    if (!journals.has(ids[job], id)) unfinished.insert(shard);
  });
  return unfinished;
}

/// Takes the tasks that are in the queue out of `shards`, and returns their arrays.
std::set<std::string> leave_out_queued(const SlurmJobs& jobs, std::set<int>& shards,
                                       const Observer& observer) {
  std::set<std::string> arrays;
  const std::vector<QueuedTask> tasks = queued_tasks(jobs.out, observer);
  for (const QueuedTask& task : tasks) {
    if (task.name != jobs.name()) {
      throw InputError(
          fmt::format("{}: tasks with other settings are in the queue for this folder; wait for them, or end "
                      "them with 'scancel {}'",
                      jobs.out.string(), task.array_job));
    }
    shards.erase(task.index);
    arrays.insert(task.array_job);
  }
  if (!tasks.empty()) observer.say("already in the queue: " + counted(tasks.size(), "task"));
  return arrays;
}

void queue_jobs(const fs::path& folder, std::set<std::string> arrays, Submission& submission,
                const Observer& observer) {
  require_writable_folder(folder);
  write_atomically(folder / "array.sh", submission.array_script);
  write_atomically(folder / "report.sh", submission.report_script);
  submission.array_job = queue_script(folder / "array.sh");
  arrays.insert(submission.array_job);
  try {
    submission.report_job =
        queue_script(folder / "report.sh", {fmt::format("--dependency=afterany:{}", fmt::join(arrays, ":"))});
  } catch (const InputError& fault) {
    observer.say(
        fmt::format("warning: the tasks are queued, but run 'swarmfit report' yourself. {}", fault.what()));
  }
}

}  // namespace

Submission submit_study(const Study& study, const fs::path& out, const SubmitOptions& options,
                        const Observer& observer) {
  Plan plan(study);
  const std::optional<Manifest> manifest = adopt_folder(out, plan);
  require_files(plan);
  SlurmJobs jobs{read_slurm_request(study.slurm), fs::absolute(options.program), fs::absolute(out)};
  Study queued = study;
  settle_resources(queued, plan, jobs.request);
  jobs.study = queued.portable_text();
  jobs.shards = count_shards(plan, jobs.request, observer);
  plan.describe_problems(observer);

  std::set<int> shards = unfinished_shards(out, plan, manifest, jobs.shards);
  if (shards.empty()) {
    observer.say(out.string() + " already has every run");
    return {};
  }
  const std::set<std::string> arrays = leave_out_queued(jobs, shards, observer);
  if (shards.empty()) return {};
  Submission submission{static_cast<int>(shards.size()), jobs.array_script({shards.begin(), shards.end()}),
                        jobs.report_script()};
  observer.say(fmt::format("{} of {} to queue", shards.size(), counted(jobs.shards, "task")));
  if (!options.dry_run) queue_jobs(jobs.out / kSlurmFolder, arrays, submission, observer);
  return submission;
}

}  // namespace swarmfit
