#include "src/study/execute.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

#include "src/batch/failures.hpp"
#include "src/batch/holdings.hpp"
#include "src/batch/recorder.hpp"
#include "src/study/claim.hpp"
#include "src/support/names.hpp"

namespace swarmfit {
namespace {

std::string describe_devices(const Plan& plan, const Backlog& backlog, const Engines& engines) {
  std::set<EngineKind> used;
  for (const Job& job : backlog.jobs) used.insert(job.engine);
  std::vector<std::string> names;
  for (const EngineKind engine : used) {
    const std::string detail =
        engine == EngineKind::cpu ? fmt::format("{} x {}", plan.device.threads, chosen_instruction_set().name)
                                  : engines.gpu_description();
    names.push_back(fmt::format("{} ({})", name_of(kDeviceNames, engine), detail));
  }
  return listed(names);
}

/// The methods that stay on the CPU, though a GPU is used or asked for.
std::vector<std::string> kept_on_cpu(const Plan& plan) {
  const bool all_on_cpu =
      std::ranges::count(plan.jobs, EngineKind::cpu, &Job::engine) == std::ssize(plan.jobs);
  if (all_on_cpu && plan.device.kind != DeviceRequest::Kind::cuda) return {};
  std::vector<std::string> names;
  for (std::size_t k = 0; k < plan.methods.size(); ++k) {
    if (plan.jobs[k].needs_cpu()) names.push_back(plan.methods[k].name);
  }
  return names;
}

void announce(const Plan& plan, const Manifest& manifest, const Backlog& backlog, const Engines& engines,
              const Observer& observer) {
  if (const std::string first = manifest.json.at("build").at("version"); first != SWARMFIT_VERSION)
    observer.say(
        fmt::format("warning: swarmfit {} began this study, and this version's runs may differ", first));
  observer.say(fmt::format("{} on {}: {}", counted(backlog.runs, "run"),
                           describe_devices(plan, backlog, engines),
                           manifest.json.at("device_reason").get<std::string>()));
  if (const std::vector<std::string> names = kept_on_cpu(plan); !names.empty())
    observer.say("on the CPU, where lm, br and lbfgs solve: " + listed(names));
}

void work_off(const Backlog& backlog, const Plan& plan, Engines& engines, Recorder& recorder,
              const Observer& observer) {
  std::mutex mutex;
  double work_done = 0;
  const auto finished = [&](const Job& job, RunResult result) {
    RunRecord record{backlog.job_id(job), std::move(result)};
    plan.problem_of(backlog.place_in_plan(job)).score(job, record);
    recorder.finish(record);
  };
  const auto advanced = [&](const Job& job, std::int64_t evaluations) {
    recorder.tick();
    if (!observer.progress) return;
    const std::lock_guard lock(mutex);
    work_done += job.run_work() * static_cast<double>(evaluations) / static_cast<double>(job.budget());
    observer.progress(std::min(1.0, work_done / backlog.work));
  };
  if (const std::size_t begun = recorder.begun(); begun > 0)
    observer.say("from checkpoints: " + counted(begun, "run"));
  try {
    engines.run(backlog.jobs, {.finished = finished, .advanced = advanced, .checkpoints = &recorder});
  } catch (const Stopped&) {
    recorder.close();
    throw Interrupted();
  }
  recorder.close();
}

void do_shard(Plan& plan, const std::filesystem::path& out, const Observer& observer,
              const DeviceFinder& find_devices, Shard shard) {
  Engines engines(plan.device, find_devices);
  const Manifest manifest = claim_folder(out, plan, engines);
  const JournalIndex earlier(out / kJournalFolder);
  const Backlog backlog(plan, job_ids(plan, manifest), earlier, shard);
  try {
    require_same_machine(out, manifest, plan, backlog, engines);
    forget_failure(out, shard);
    plan.describe_problems(observer);
    earlier.note_damage(observer);
    if (backlog.runs < backlog.share) {
      observer.say(fmt::format("{} already has {} of the {}{}", out.string(), backlog.share - backlog.runs,
                               counted(backlog.share, "run"),
                               shard.count > 1 ? " of shard " + shard.text() : ""));
    }
    if (backlog.runs == 0) return;
    if (observer.stopping()) throw Interrupted();
    announce(plan, manifest, backlog, engines, observer);
    Recorder recorder(out, backlog, earlier, plan.checkpoint_seconds, observer);
    work_off(backlog, plan, engines, recorder, observer);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& fault) {
    record_failure(out, shard, backlog, fault.what());
    throw;
  }
}

}  // namespace

Outcome execute(Plan& plan, const std::filesystem::path& out, const Observer& observer,
                const DeviceFinder& find_devices, Shard shard) {
  do_shard(plan, out, observer, find_devices, shard);
  Holdings holdings(out);
  std::vector<SummaryRow> summary = publish(out, holdings, observer);
  if (!holdings.complete())
    observer.say(fmt::format("{} of the study's {} runs are done so far", holdings.done, holdings.runs));
  for (const SummaryRow& row : summary) {
    if (row.diverged == 0) continue;
    observer.say(fmt::format(
        "warning: {} of the {} runs of {} on {} diverged, and count with their best weights before that",
        row.diverged, row.runs, row.algorithm, row.problem));
  }
  return {std::move(holdings.manifest.jobs), std::move(holdings.journals), std::move(summary)};
}

std::vector<SummaryRow> run_study(const Study& study, const std::filesystem::path& out,
                                  const Observer& observer, Shard shard) {
  Plan plan(study);
  return execute(plan, out, observer, find_cuda_devices, shard).summary;
}

}  // namespace swarmfit
