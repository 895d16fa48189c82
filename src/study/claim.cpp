#include "src/study/claim.hpp"

#include <fmt/core.h>

#include <thread>

#include "src/slurm/queue.hpp"
#include "src/study/describe.hpp"
#include "src/support/hash.hpp"
#include "src/support/machine.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFix = "choose another folder with --out";

void require_same(const fs::path& out, const std::string& difference) {
  if (difference.empty()) return;
  throw InputError(
      fmt::format("{}: the folder holds a different study ({}); {}", out.string(), difference, kFix));
}

bool holds_study(const fs::path& out) {
  if (out.empty()) throw InputError(fmt::format("the output folder has no name; {}", kFix));
  if (fs::exists(out) && !fs::is_directory(out))
    throw InputError(fmt::format("{}: this is not a folder; {}", out.string(), kFix));
  std::vector<fs::path> entries = entries_of(out);
  if (fs::exists(out / kManifestFile)) return true;
  // A job's id covers all that decides its results, so journals are safe to keep without their study.json.
  if (has_journals(out / kJournalFolder)) return false;
  for (const fs::path& entry : entries) {
    if (entry.extension() == kDraftSuffix || entry.filename() == kSlurmFolder ||
        entry.filename() == kManifestFile)
      continue;
    throw InputError(fmt::format("{}: the folder holds other files, such as {}; {}", out.string(),
                                 entry.filename().string(), kFix));
  }
  return false;
}

/// For each job of the plan; null where the manifest lacks it.
std::vector<const JobEntry*> entries_for(const Plan& plan, const Manifest& manifest) {
  std::map<std::pair<std::string, std::string>, const JobEntry*> stored;
  for (const JobEntry& job : manifest.jobs) stored[{job.problem, job.algorithm}] = &job;
  std::vector<const JobEntry*> entries(plan.jobs.size());
  for (std::size_t k = 0; k < entries.size(); ++k)
    entries[k] = stored[{as_stored(plan.problem_of(k).label.name), as_stored(plan.method_of(k).name)}];
  return entries;
}

bool allows(const DeviceRequest& request, const Job& job) {
  if (job.needs_cpu() || request.kind == DeviceRequest::Kind::automatic) return true;
  if (request.kind == DeviceRequest::Kind::cpu) return job.engine == EngineKind::cpu;
  return job.engine != EngineKind::cpu && request.engine.value_or(job.engine) == job.engine;
}

void adopt_engines(const fs::path& out, Plan& plan, const std::vector<const JobEntry*>& entries) {
  for (std::size_t k = 0; k < entries.size(); ++k) {
    if (entries[k] == nullptr) continue;
    const JobEntry& entry = *entries[k];
    Job& job = plan.jobs[k];
    job.engine = value_of(kDeviceNames, entry.device).value_or(EngineKind::cpu);
    if (!allows(plan.device, job)) require_same(out, "it began on " + entry.device);
    // A lone run has inputs only for what is in its training rows.
    if (entry.dim != job.search.dim)
      require_same(out, fmt::format("{} had {} weights, and with these runs has {}", entry.problem, entry.dim,
                                    job.search.dim));
  }
}

/// What must stay the same, besides the settings, for a job's runs to come out the same.
Json arithmetic(const Job& job, Engines& engines) {
  if (job.engine == EngineKind::cpu)
    return {{"cpu", chosen_instruction_set().lanes >= 8 ? "avx" : "portable"}};
  Json json{{"gpu", engines.require_gpu().card().model()}};
  if (job.uses_cublas()) json["cublas"] = engines.require_gpu().gemm_version();
  return json;
}

void require_arithmetic(const fs::path& out, const Json& study, const Json& here) {
  for (const auto& [key, value] : here.items()) {
    const Json before = study.at("arithmetic").value(key, value);
    if (before == value) continue;
    throw InputError(
        fmt::format("{}: the study began with the {} {}, and this machine's {} rounds differently; use a "
                    "machine like the first, or {}",
                    out.string(), key, before.dump(), value.dump(), kFix));
  }
}

Json new_study(const Plan& plan, const std::string& device_reason, const Engines& engines) {
  return {{"format", kManifestFormat},
          {"version", kManifestVersion},
          // So that what an earlier study.json left in this folder is never taken for this one's.
          {"id", unique_name()},
          {"settings", {}},
          {"data", Json::object()},
          {"jobs", {}},
          {"device_reason", device_reason},
          {"arithmetic", Json::object()},
          {"build", {{"version", SWARMFIT_VERSION}, {"compiler", __VERSION__}, {"cuda", cuda_build()}}},
          {"hardware",
           {{"cpu", processor_name()},
            {"instruction_set", chosen_instruction_set().name},
            {"threads", plan.device.threads},
            {"gpu", engines.gpu_description()}}}};
}

/// The stored study, with all that the plan adds to it.
Manifest extend(const fs::path& out, const std::optional<Manifest>& stored, Plan& plan, Engines& engines) {
  const std::vector<const JobEntry*> entries =
      stored ? entries_for(plan, *stored) : std::vector<const JobEntry*>(plan.jobs.size());
  const bool has_new_jobs = std::ranges::count(entries, nullptr) > 0;
  if (stored && !has_new_jobs && stored->json.at("settings").at("runs") == plan.runs) return *stored;
  for (Job& job : plan.jobs) job.engine = EngineKind::cpu;
  const std::string reason = has_new_jobs ? place_jobs(plan, engines) : "";
  adopt_engines(out, plan, entries);

  Json json = stored ? stored->json : new_study(plan, reason, engines);
  const Json settings = describe(plan);
  json["settings"] = settings;
  json["jobs"] = Json::array();
  for (const Problem* problem : plan.problems)
    json["data"][as_stored(problem->label.name)] = problem->label.source;
  for (std::size_t k = 0; k < entries.size(); ++k) {
    const Job& job = plan.jobs[k];
    const std::string& problem = plan.problem_of(k).label.name;
    const std::string& method = plan.method_of(k).name;
    Json entry{{"problem", problem},
               {"algorithm", method},
               {"device", name_of(kDeviceNames, job.engine)},
               {"dim", job.search.dim}};
    const auto new_id = [&] {
      require_room(plan, k, engines);
      const Json here = arithmetic(job, engines);
      require_arithmetic(out, json, here);
      json["arithmetic"].update(here);
      return hash_of(json_text({entry, here, plan.seed, plan.curve_points, settings["problems"][problem],
                                settings["algorithms"][method]},
                               kOneLine));
    };
    const std::uint64_t id = entries[k] != nullptr ? entries[k]->id : new_id();
    entry["id"] = fmt::format("{:016x}", id);
    json["jobs"].push_back(entry);
  }
  return Manifest(sealed(json));
}

/// Of a folder that has lost its study.json.
void require_own_results(const fs::path& out, const Manifest& manifest) {
  if (!fs::exists(out / "runs.csv") || fs::exists(out / kManifestFile)) return;
  const JournalIndex journals(out / kJournalFolder);
  if (std::ranges::all_of(manifest.jobs,
                          [&](const JobEntry& job) { return finished_runs(job, journals).empty(); }))
    require_same(out, "none of its runs is of this one");
}

}  // namespace

std::optional<Manifest> adopt_folder(const fs::path& out, Plan& plan) {
  if (!holds_study(out)) return {};
  Manifest stored = read_manifest(out);
  const Json& before = stored.json.at("settings");
  plan.prefer_curve_points(before.at("curve_points"));
  require_same(out, first_conflict(before, describe(plan)));
  adopt_engines(out, plan, entries_for(plan, stored));
  return stored;
}

Manifest foresee_folder(const fs::path& out, Plan& plan, Engines& engines) {
  return extend(out, adopt_folder(out, plan), plan, engines);
}

Manifest claim_folder(const fs::path& out, Plan& plan, Engines& engines) {
  // A network file system may take a minute to show another machine's file.
  constexpr int kMostRounds = 40;
  constexpr std::chrono::milliseconds kPause(100);
  for (int round = 0; round < kMostRounds; ++round) {
    const std::optional<Manifest> stored = adopt_folder(out, plan);
    Manifest wanted = extend(out, stored, plan, engines);
    require_writable_folder(out);
    if (stored && stored->checksum() == wanted.checksum()) return wanted;
    if (!stored) require_own_results(out, wanted);
    if (!stored && create_once(out / kManifestFile, json_text(wanted.json))) return wanted;
    if (stored) {
      // A rename would let the last writer win, after the first has begun on the devices that it chose.
      const fs::path successor = out / kJournalFolder / fmt::format("after-{}.json", stored->checksum());
      make_folder(successor.parent_path());
      create_once(successor, json_text(wanted.json));
      write_atomically(out / kManifestFile, read_text(successor, "study"));
    }
    std::this_thread::sleep_for(round * kPause);
  }
  throw std::runtime_error(
      fmt::format("{} does not settle; run the command again", (out / kManifestFile).string()));
}

std::vector<std::uint64_t> job_ids(const Plan& plan, const Manifest& manifest) {
  std::vector<std::uint64_t> ids;
  for (const JobEntry* entry : entries_for(plan, manifest)) ids.push_back(entry != nullptr ? entry->id : 0);
  return ids;
}

void require_same_machine(const fs::path& out, const Manifest& manifest, const Plan& plan,
                          const Backlog& backlog, Engines& engines) {
  for (const Job& job : backlog.jobs) {
    require_room(plan, backlog.place_in_plan(job), engines);
    require_arithmetic(out, manifest.json, arithmetic(job, engines));
  }
}

}  // namespace swarmfit
