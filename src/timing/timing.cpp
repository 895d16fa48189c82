#include "src/timing/timing.hpp"

#include <fmt/core.h>

#include <utility>

#include "src/support/machine.hpp"
#include "src/timing/stopwatch.hpp"
#include "src/timing/sweep.hpp"
#include "src/timing/timing_file.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

/// One of the things that are compared.
struct Contender {
  Engine& engine;
  EngineKind kind;
  int threads;
  std::string hardware;
  double startup = 0;
  bool warm = false;
};

class Race {
 public:
  Race(const DeviceRequest& request, const DeviceFinder& find_devices, const TimingOptions& options,
       const Observer& observer)
      : serial_({.threads = 1}, find_devices),
        engines_(request, find_devices),
        repeats_(options.repeats),
        observer_(observer) {
    const std::string processor = fmt::format("{} ({})", processor_name(), chosen_instruction_set().name);
    if (options.gpu_only && request.kind == DeviceRequest::Kind::cpu)
      throw InputError("give --gpu-only or --device cpu, not both");
    if (!options.gpu_only) contenders_.push_back({serial_.cpu(), EngineKind::cpu, 1, processor});
    if (!options.gpu_only && request.threads > 1)
      contenders_.push_back({engines_.cpu(), EngineKind::cpu, request.threads, processor});
    if (request.kind == DeviceRequest::Kind::cpu) return;

    const double driver = seconds_of([&] { engines_.gpu(); });
    if (options.gpu_only || request.kind == DeviceRequest::Kind::cuda) engines_.require_gpu();
    if (engines_.gpu() == nullptr) {
      note("only the CPU is timed: " + engines_.gpu_absence());
      return;
    }
    for (const EngineKind kind : {EngineKind::gemm, EngineKind::fused}) {
      if (request.engine.value_or(kind) == kind)
        contenders_.push_back({*engines_.gpu(), kind, 0, engines_.gpu_description(), driver});
    }
  }

  /// Times the jobs on each contender that can do them. `label` names the work.
  void run(std::vector<Job> jobs, const TimingRow& label, std::vector<TimingRow>& rows) {
    const std::size_t first = rows.size();
    for (Contender& contender : contenders_) {
      TimingRow row = label;
      row.device = name_of(kDeviceNames, contender.kind);
      std::string obstacle;
      // For gemm, this loads cuBLAS.
      double startup = seconds_of([&] {
        for (Job& job : jobs) {
          job.engine = contender.kind;
          if (obstacle.empty()) obstacle = contender.engine.obstacle(job);
        }
      });
      const std::string work =
          fmt::format("{} on {}{}", row.algorithm, row.problem,
                      row.sweep.empty() ? "" : fmt::format(" at {} = {}", row.sweep, row.value));
      if (!obstacle.empty()) {
        note(fmt::format("{} is not timed for {}: {}", row.device, work, obstacle));
        continue;
      }
      startup += warm_up(contender.engine, jobs);
      if (!std::exchange(contender.warm, true)) contender.startup += startup;
      measure(contender.engine, jobs, repeats_, row);
      row.threads = contender.threads;
      row.hardware = contender.hardware;
      row.startup_seconds = contender.startup;
      rows.push_back(row);
      rows.back().speedup = rows[first].median_seconds / row.median_seconds;
      note(fmt::format("{}: {:.3g} s on {}{}", work, row.median_seconds, row.device,
                       row.threads > 0 ? fmt::format(" x {}", row.threads) : ""));
    }
  }

  /// One CPU thread is what all else is measured against, so it must manage every job.
  void require_baseline(const Plan& plan) { require_room(plan, serial_); }

 private:
  void note(const std::string& text) const {
    if (observer_.note) observer_.note(text);
  }

  Engines serial_;
  Engines engines_;
  int repeats_;
  const Observer& observer_;
  std::vector<Contender> contenders_;
};

}  // namespace

std::vector<TimingRow> time_study(const Study& study, const TimingOptions& options, const Observer& observer,
                                  const DeviceFinder& find_devices) {
  if (options.repeats < 1) throw InputError("--repeats: use a whole number from 1");
  const Sweep sweep(study, options.sweep);
  Race race(Plan(study).device, find_devices, options, observer);
  // A size that cannot be run is refused before any is timed.
  for (const int value : sweep.values()) {
    const Plan plan = sweep.plan(value);
    if (!options.gpu_only) race.require_baseline(plan);
  }
  const std::filesystem::path file = options.out ? reserve_timing_file(*options.out, sweep.name()) : "";

  std::vector<TimingRow> rows;
  for (const int value : sweep.values()) {
    const Plan plan = sweep.plan(value);
    const bool several = plan.jobs.size() > 1;
    const bool one_by_one = !several || sweep.name().empty();
    for (std::size_t k = 0; one_by_one && k < plan.jobs.size(); ++k) {
      race.run({plan.jobs[k]}, {sweep.name(), value, plan.problem_of(k).label.name, plan.method_of(k).name},
               rows);
    }
    // Jobs overlap on a GPU, so the whole is not the sum of its parts.
    if (several) race.run(plan.jobs, {sweep.name(), value, "all", "all"}, rows);
    if (options.out) write_timing_file(file, rows);
  }
  if (rows.empty()) throw InputError("no engine could do this work; see the notes above");
  return rows;
}

std::vector<TimingRow> time_study(const Study& study, const TimingOptions& options,
                                  const Observer& observer) {
  return time_study(study, options, observer, find_cuda_devices);
}

}  // namespace swarmfit
