#include "src/study/execute.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

#include "src/support/names.hpp"

namespace swarmfit {
namespace {

constexpr const char* kJournalFolder = "journals";

std::string describe_devices(const Plan& plan, const Engines& engines) {
  std::set<EngineKind> used;
  for (const Job& job : plan.jobs) used.insert(job.engine);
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

/// The runs that are still to do, with the CPU's jobs first.
struct Backlog {
  std::vector<Job> jobs;
  std::vector<std::size_t> places;  ///< Of each job in the plan.
  std::size_t runs = 0;
  double work = 0;

  Backlog(const Plan& plan, const Manifest& manifest, const JournalIndex& journals) {
    for (const bool on_cpu : {true, false}) {
      for (std::size_t k = 0; k < plan.jobs.size(); ++k) {
        if ((plan.jobs[k].engine == EngineKind::cpu) != on_cpu) continue;
        Job job = plan.jobs[k];
        std::erase_if(job.runs, [&](RunId id) { return journals.has(manifest.jobs[k].id, id); });
        if (job.runs.empty()) continue;
        runs += job.runs.size();
        work += job.run_work() * static_cast<double>(job.runs.size());
        jobs.push_back(std::move(job));
        places.push_back(k);
      }
    }
  }
};

void work_off(const Backlog& backlog, const Plan& plan, const Manifest& manifest, Engines& engines,
              JournalWriter journal, const Observer& observer) {
  std::mutex mutex;
  double work_done = 0;
  Listener listener{[&](const Job& job, RunResult result) {
    const std::size_t place = backlog.places[&job - backlog.jobs.data()];
    RunRecord record{manifest.jobs[place].id, std::move(result)};
    plan.problem_of(place).score(job, record);
    const std::lock_guard lock(mutex);
    journal.append(record);
  }};
  if (observer.progress) {
    listener.advanced = [&](const Job& job, std::int64_t evaluations) {
      const std::lock_guard lock(mutex);
      work_done += job.run_work() * static_cast<double>(evaluations) / static_cast<double>(job.budget());
      observer.progress(std::min(1.0, work_done / backlog.work));
    };
  }
  engines.run(backlog.jobs, listener);
  journal.close();
}

}  // namespace

Outcome execute(Plan& plan, const std::filesystem::path& out, const Observer& observer,
                const DeviceFinder& find_devices) {
  const auto note = [&](const std::string& text) {
    if (observer.note) observer.note(text);
  };
  Engines engines(plan.device, find_devices);
  const Manifest manifest = claim_folder(out, plan, engines);
  const JournalIndex earlier(out / kJournalFolder);
  const Backlog backlog(plan, manifest, earlier);

  for (const Problem* problem : plan.problems) std::ranges::for_each(problem->notes(), note);
  for (const std::filesystem::path& file : earlier.damaged())
    note(file.string() + " ends in a broken record, which is ignored");
  std::size_t all_runs = 0;
  for (const Job& job : plan.jobs) all_runs += job.runs.size();
  if (backlog.runs < all_runs)
    note(fmt::format("{} already has {} of the {} runs", out.string(), all_runs - backlog.runs, all_runs));
  if (backlog.runs > 0) {
    note(fmt::format("{} run{} on {}: {}", backlog.runs, backlog.runs == 1 ? "" : "s",
                     describe_devices(plan, engines), manifest.device_reason));
    if (const std::vector<std::string> names = kept_on_cpu(plan); !names.empty())
      note("on the CPU, where lm, br and lbfgs solve: " + listed(names));
    work_off(backlog, plan, manifest, engines, JournalWriter(out / kJournalFolder), observer);
  }

  Outcome outcome{manifest.jobs, JournalIndex(out / kJournalFolder), {}};
  outcome.summary = merge_results(out, outcome.jobs, outcome.journals);
  for (const SummaryRow& row : outcome.summary) {
    if (row.diverged == 0) continue;
    note(fmt::format(
        "warning: {} of the {} runs of {} on {} diverged, and count with their best weights before that",
        row.diverged, row.runs, row.algorithm, row.problem));
  }
  return outcome;
}

std::vector<SummaryRow> run_study(const Study& study, const std::filesystem::path& out,
                                  const Observer& observer) {
  Plan plan(study);
  return execute(plan, out, observer).summary;
}

}  // namespace swarmfit
