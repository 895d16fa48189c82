#include "src/batch/backlog.hpp"
#include "src/study/claim.hpp"
#include "src/study/estimate.hpp"
#include "src/support/machine.hpp"
#include "swarmfit/batch.hpp"

namespace swarmfit {
namespace {

/// In a journal and in the CSV files.
double disk_bytes(const Job& job, const JobPreview& row) {
  constexpr double kFixedBytes = 700;
  constexpr double kCurvePointBytes = 40;
  constexpr double kCoordinateBytes = 28;
  const auto names = static_cast<double>(row.problem.size() + row.algorithm.size());
  return kFixedBytes + job.search.curve_points * (kCurvePointBytes + names) +
         job.search.dim * (job.function != nullptr ? kCoordinateBytes : sizeof(float));
}

}  // namespace

Preview preview_study(const Study& study, const std::filesystem::path& out, const Observer& observer,
                      Shard shard) {
  Plan plan(study);
  Engines engines(plan.device, find_cuda_devices);
  const Manifest manifest = foresee_folder(out, plan, engines);
  const Backlog backlog(plan, job_ids(plan, manifest), JournalIndex(out / kJournalFolder), shard);
  require_same_machine(out, manifest, plan, backlog, engines);
  plan.describe_problems(observer);

  Preview preview;
  for (std::size_t k = 0; k < plan.jobs.size(); ++k) {
    const Job& job = plan.jobs[k];
    preview.jobs.push_back({plan.problem_of(k).label.name, plan.method_of(k).name,
                            name_of(kDeviceNames, job.engine), std::ssize(job.runs), 0, job.search.dim,
                            job.budget(), 0, CpuEngine::run_bytes(job)});
  }
  const int threads = plan.device.threads;
  const int lanes = chosen_instruction_set().lanes;
  double shared_out = 0;
  double longest = 0;
  double largest = 0;
  std::int64_t cpu_runs = 0;
  for (const Job& job : backlog.jobs) {
    JobPreview& row = preview.jobs[backlog.place_in_plan(job)];
    row.to_do = std::ssize(job.runs);
    preview.disk_bytes += static_cast<double>(row.to_do) * disk_bytes(job, row);
    if (job.engine != EngineKind::cpu) {
      row.seconds = gpu_seconds(job, engines.require_gpu().card(), engines.require_gpu().devices());
      preview.seconds += row.seconds;
      continue;
    }
    row.seconds = cpu_seconds(job, threads, lanes);
    shared_out += cpu_seconds(job, 1, lanes) / threads;
    longest = std::max(longest, row.seconds);
    largest = std::max(largest, row.run_bytes);
    cpu_runs += row.to_do;
  }
  // Threads that one job leaves idle take up the next.
  preview.seconds += std::max(shared_out, longest);
  const auto side_by_side = static_cast<double>(std::min<std::int64_t>(threads, cpu_runs));
  preview.memory_bytes = peak_memory() + std::min(side_by_side * largest, memory_for_runs());
  return preview;
}

}  // namespace swarmfit
