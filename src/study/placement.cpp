#include "src/study/placement.hpp"

#include <fmt/core.h>

#include <utility>

#include "kernels/cuda/plan.hpp"
#include "src/study/estimate.hpp"
#include "src/support/machine.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

/// The rest is for the tables, the results and the system.
constexpr double kUsableMemory = 0.8;

/// Starts the devices, side by side since that is slow. Returns the obstacle of the first.
std::string drop_unusable(std::vector<std::shared_ptr<Device>>& devices) {
  std::vector<std::string> obstacles(devices.size());
  Crew(static_cast<int>(devices.size())).for_each(std::ssize(devices), [&](std::int64_t k) {
    obstacles[k] = devices[k]->obstacle();
    if (!obstacles[k].empty()) devices[k] = nullptr;
  });
  std::erase(devices, nullptr);
  return obstacles.front();
}

void place_on_gpu(Job& job, const GpuEngine& gpu, std::optional<EngineKind> asked) {
  if (job.needs_cpu()) return;
  job.engine = asked.value_or(preferred_gpu_engine(job, gpu.card()));
  if (!asked && !gpu.obstacle(job).empty() && job.searches() && plan_fused(job, gpu.card()))
    job.engine = EngineKind::fused;
}

std::string place_automatically(Plan& plan, Engines& engines) {
  const auto on_cpu = [&](const Job& job) {
    return cpu_seconds(job, plan.device.threads, chosen_instruction_set().lanes);
  };
  double cpu_total = 0;
  bool fits = true;
  for (const Job& job : plan.jobs) {
    cpu_total += on_cpu(job);
    fits = fits && engines.cpu().obstacle(job).empty();
  }
  const std::string cpu_estimate = fmt::format("about {:.3g} s on the CPU", cpu_total);
  // A GPU's start-up varies a lot between machines, so it must promise to pay for it twice over.
  if (fits && cpu_total < 2 * kDriverStartSeconds)
    return cpu_estimate + ", too short to repay a GPU's start-up";
  const GpuEngine* gpu = engines.gpu();
  if (gpu == nullptr) return "no GPU: " + engines.gpu_absence();

  double mixed_total = 0;
  double start = kDriverStartSeconds;
  for (Job& job : plan.jobs) {
    const bool must_move = !engines.cpu().obstacle(job).empty();
    place_on_gpu(job, *gpu, std::nullopt);
    const double on_gpu = job.needs_cpu() ? 0 : gpu_seconds(job, gpu->card(), gpu->devices());
    if (!gpu->obstacle(job).empty() || (on_gpu >= on_cpu(job) && !must_move)) job.engine = EngineKind::cpu;
    if (job.uses_cublas()) start = kDriverStartSeconds + kCublasStartSeconds;
    mixed_total += job.engine == EngineKind::cpu ? on_cpu(job) : on_gpu;
  }
  if (fits && mixed_total + start >= cpu_total) {
    for (Job& job : plan.jobs) job.engine = EngineKind::cpu;
  }
  return fmt::format("{}, and {:.3g} s with the GPU, start-up included", cpu_estimate, mixed_total + start);
}

}  // namespace

Engines::Engines(DeviceRequest request, DeviceFinder find_devices)
    : request_(std::move(request)),
      find_devices_(std::move(find_devices)),
      cpu_(chosen_instruction_set(), request_.threads, memory_for_runs()) {}

GpuEngine* Engines::gpu() {
  if (!find_devices_) return gpu_ ? &*gpu_ : nullptr;
  DeviceList found = std::exchange(find_devices_, nullptr)();
  std::vector<std::shared_ptr<Device>>& devices = found.devices;
  gpu_absence_ = found.absence;
  if (request_.ordinal && !devices.empty()) {
    if (*request_.ordinal >= std::ssize(devices)) {
      gpu_absence_ = fmt::format("there is no cuda:{}; the last visible GPU is cuda:{}", *request_.ordinal,
                                 devices.size() - 1);
      return nullptr;
    }
    devices = {devices[*request_.ordinal]};
  }
  // Only cards of one model round alike, so the largest model that works is used alone.
  while (!devices.empty()) {
    const auto size = [](const auto& device) { return device->properties().multiprocessors; };
    const DeviceProperties card = std::ranges::max(devices, {}, size)->properties();
    const auto is_model = [&](const auto& device) { return device->properties().model() == card.model(); };
    std::vector<std::shared_ptr<Device>> chosen;
    std::ranges::copy_if(devices, std::back_inserter(chosen), is_model);
    std::erase_if(devices, is_model);
    if (const std::string obstacle = drop_unusable(chosen); chosen.empty()) {
      gpu_absence_ = card.name + ": " + obstacle;
    } else {
      gpu_description_ = fmt::format("{} x {}", chosen.size(), card.name);
      return &gpu_.emplace(chosen);
    }
  }
  return nullptr;
}

GpuEngine& Engines::require_gpu() {
  if (GpuEngine* engine = gpu()) return *engine;
  throw InputError(
      fmt::format("{}: cuda was asked for, but {}, or use --device cpu", request_.origin, gpu_absence_));
}

std::string Engines::obstacle(const Job& job) {
  if (job.engine == EngineKind::cpu) return cpu_.obstacle(job);
  return gpu() != nullptr ? gpu()->obstacle(job) : "a CUDA GPU is needed, but " + gpu_absence_;
}

void Engines::run(std::span<const Job> jobs, const Listener& listener) {
  const std::size_t on_cpu = std::ranges::count(jobs, EngineKind::cpu, &Job::engine);
  cpu_.run(jobs.first(on_cpu), listener);
  if (on_cpu < jobs.size()) gpu()->run(jobs.subspan(on_cpu), listener);
}

std::string place_jobs(Plan& plan, Engines& engines) {
  const DeviceRequest& request = plan.device;
  if (request.kind == DeviceRequest::Kind::automatic) return place_automatically(plan, engines);
  if (request.kind == DeviceRequest::Kind::cuda) {
    for (Job& job : plan.jobs) place_on_gpu(job, engines.require_gpu(), request.engine);
  }
  return "as asked";
}

double memory_for_runs() { return kUsableMemory * usable_memory(); }

void require_room(const Plan& plan, std::size_t job, Engines& engines) {
  const std::string obstacle = engines.obstacle(plan.jobs[job]);
  if (obstacle.empty()) return;
  const ProblemLabel& problem = plan.problem_of(job).label;
  throw InputError(
      fmt::format("{}: {} on {}: {}", problem.origin, plan.method_of(job).name, problem.name, obstacle));
}

void require_room(const Plan& plan, Engines& engines) {
  for (std::size_t job = 0; job < plan.jobs.size(); ++job) require_room(plan, job, engines);
}

}  // namespace swarmfit
