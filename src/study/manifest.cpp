#include "src/study/manifest.hpp"

#include <fmt/core.h>

#include "src/study/describe.hpp"
#include "src/support/files.hpp"
#include "src/support/hash.hpp"
#include "src/support/machine.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFile = "study.json";
constexpr const char* kFormat = "swarmfit study";
constexpr int kVersion = 2;
constexpr const char* kFix = "choose another folder with --out";

bool uses(const Plan& plan, EngineKind engine) {
  return std::ranges::count(plan.jobs, engine, &Job::engine) > 0;
}

/// What must stay the same, besides the settings, for runs to come out the same.
Json arithmetic(const Plan& plan, Engines& engines) {
  Json json = Json::object();
  if (uses(plan, EngineKind::cpu)) json["cpu"] = chosen_instruction_set().lanes >= 8 ? "avx" : "portable";
  if (uses(plan, EngineKind::fused) || uses(plan, EngineKind::gemm))
    json["gpu"] = engines.gpu()->card().model();
  if (std::ranges::any_of(plan.jobs, &Job::uses_cublas)) json["cublas"] = engines.gpu()->gemm_version();
  return json;
}

Json entry_key(const Plan& plan, std::size_t job) {
  return Json::parse(json_text({plan.problem_of(job).label.name, plan.method_of(job).name}));
}

std::vector<JobEntry> job_entries(const Plan& plan, const Json& settings) {
  std::vector<JobEntry> entries;
  for (std::size_t k = 0; k < plan.jobs.size(); ++k) {
    const ProblemLabel& problem = plan.problem_of(k).label;
    const std::string& method = plan.method_of(k).name;
    const std::string device = name_of(kDeviceNames, plan.jobs[k].engine);
    const Json identity{problem.name,
                        method,
                        device,
                        plan.seed,
                        plan.curve_points,
                        settings["problems"][problem.name],
                        settings["algorithms"][method]};
    entries.push_back({problem.name, method, device, hash_of(json_text(identity)),
                       static_cast<std::uint32_t>(plan.runs), static_cast<std::uint32_t>(problem.folds),
                       problem.function, problem.classes, problem.targets});
  }
  return entries;
}

void require_unused(const fs::path& out) {
  if (out.empty()) throw InputError(fmt::format("the output folder has no name; {}", kFix));
  if (!fs::exists(out)) return;
  if (!fs::is_directory(out))
    throw InputError(fmt::format("{}: this is not a folder; {}", out.string(), kFix));
  for (const fs::directory_entry& entry : fs::directory_iterator(out)) {
    // A draft is what a start that was killed leaves behind.
    if (entry.path().extension() == AtomicFile::kDraftSuffix || fs::exists(out / kFile)) continue;
    throw InputError(fmt::format("{}: the folder holds other files, such as {}; {}", out.string(),
                                 entry.path().filename().string(), kFix));
  }
}

Manifest begin(const fs::path& out, Plan& plan, Engines& engines, const Json& settings) {
  Manifest manifest;
  manifest.device_reason = place_jobs(plan, engines);
  require_room(plan, engines);
  manifest.jobs = job_entries(plan, settings);

  Json json{{"format", kFormat}, {"version", kVersion}, {"settings", settings}};
  for (const Problem* problem : plan.problems) json["data"][problem->label.name] = problem->label.source;
  for (const JobEntry& job : manifest.jobs) {
    json["jobs"].push_back({{"problem", job.problem},
                            {"algorithm", job.algorithm},
                            {"device", job.device},
                            {"id", fmt::format("{:016x}", job.id)}});
  }
  json["device_reason"] = manifest.device_reason;
  json["arithmetic"] = arithmetic(plan, engines);
  json["build"] = {{"version", SWARMFIT_VERSION}, {"compiler", __VERSION__}, {"cuda", cuda_build()}};
  json["hardware"] = {{"cpu", processor_name()},
                      {"instruction_set", chosen_instruction_set().name},
                      {"threads", plan.device.threads},
                      {"gpu", engines.gpu_description()}};
  require_writable_folder(out);
  write_atomically(out / kFile, json_text(json));
  return manifest;
}

/// Format 1 lacks these settings.
Json upgraded(Json stored) {
  if (stored.at("version") >= 2) return stored;
  for (Json& problem : stored.at("settings").at("problems")) {
    problem.update({{"coding", "one-hot"},
                    {"target_scale", "auto"},
                    {"l2", 0},
                    {"noise", 0},
                    {"target_accuracy", 0},
                    {"validation", 0}});
  }
  return stored;
}

bool allows(const DeviceRequest& request, const Job& job, EngineKind engine) {
  if (job.needs_cpu()) return engine == EngineKind::cpu;
  if (request.kind == DeviceRequest::Kind::automatic) return true;
  if (request.kind == DeviceRequest::Kind::cpu) return engine == EngineKind::cpu;
  return engine != EngineKind::cpu && request.engine.value_or(engine) == engine;
}

Manifest resume(const fs::path& out, Plan& plan, Engines& engines, const Json& settings) {
  const Json before = upgraded(read_versioned(out / kFile, kFormat, kVersion, kFix));
  const auto require_same = [&](const std::string& difference) {
    if (difference.empty()) return;
    throw InputError(
        fmt::format("{}: the folder holds a different study ({}); {}", out.string(), difference, kFix));
  };
  require_same(first_difference(before.at("settings"), settings));

  std::map<Json, const Json*> stored;
  for (const Json& job : before.at("jobs")) stored[Json{job.at("problem"), job.at("algorithm")}] = &job;
  std::vector<std::uint64_t> ids;
  for (std::size_t k = 0; k < plan.jobs.size(); ++k) {
    const Json& job = *stored.at(entry_key(plan, k));
    const auto device = job.at("device").get<std::string>();
    const std::optional<EngineKind> engine = value_of(kDeviceNames, device);
    if (!engine || !allows(plan.device, plan.jobs[k], *engine)) require_same("it began on " + device);
    plan.jobs[k].engine = engine.value_or(EngineKind::cpu);
    ids.push_back(std::stoull(job.at("id").get<std::string>(), nullptr, 16));
  }
  require_room(plan, engines);
  require_same(first_difference(before.at("arithmetic"), arithmetic(plan, engines)));

  // The stored ids are the journals', whatever a later version would hash.
  Manifest manifest{job_entries(plan, settings), "as when the study began"};
  for (std::size_t k = 0; k < ids.size(); ++k) manifest.jobs[k].id = ids[k];
  return manifest;
}

}  // namespace

Manifest claim_folder(const fs::path& out, Plan& plan, Engines& engines) {
  const Json settings = describe(plan);
  require_unused(out);
  if (!fs::exists(out / kFile)) return begin(out, plan, engines, settings);
  const auto damaged = [&] {
    return InputError(fmt::format("{}: the file is damaged; {}", (out / kFile).string(), kFix));
  };
  try {
    return resume(out, plan, engines, settings);
  } catch (const Json::exception&) {
    throw damaged();
  } catch (const std::logic_error&) {
    throw damaged();
  }
}

}  // namespace swarmfit
