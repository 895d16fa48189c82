#include "src/study/manifest.hpp"

#include <fmt/core.h>

#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

std::optional<FunctionFacts> function_facts(const Json& problem) {
  if (!problem.contains("function")) return {};
  const Json& box = problem.at("bounds");
  return FunctionFacts{problem.at("function"),
                       problem.at("title"),
                       problem.at("dim"),
                       problem.at("minimum"),
                       problem.at("shift").is_array(),
                       box.is_array() ? box.get<std::vector<double>>() : std::vector<double>{},
                       problem.at("protocol") != "none"};
}

}  // namespace

Manifest::Manifest(Json sealed_json) : json(std::move(sealed_json)) {
  const Json& settings = json.at("settings");
  for (const Json& job : json.at("jobs")) {
    const Json& problem = settings.at("problems").at(job.at("problem").get<std::string>());
    jobs.push_back({job.at("problem"), job.at("algorithm"), job.at("device"),
                    std::stoull(job.at("id").get<std::string>(), nullptr, 16), job.at("dim"),
                    settings.at("runs"), problem.value("folds", 1U), function_facts(problem),
                    problem.value("classes", std::vector<std::string>{}),
                    problem.value("target", std::vector<std::string>{})});
  }
}

Manifest read_manifest(const std::filesystem::path& out) {
  const std::filesystem::path file = out / kManifestFile;
  if (!std::filesystem::exists(file)) {
    throw InputError(fmt::format("{}: there is no {} here; name the folder that 'run' wrote to", out.string(),
                                 kManifestFile));
  }
  const std::string fix = std::filesystem::exists(out / kJournalFolder)
                              ? "remove it and run the study again, which keeps the finished runs"
                              : "choose another folder with --out";
  Json json = read_versioned(file, kManifestFormat, kManifestVersion, fix);
  if (!is_sealed(json))
    throw InputError(fmt::format("{}: the file is damaged or was edited; {}", file.string(), fix));
  return Manifest(std::move(json));
}

std::vector<RunId> finished_runs(const JobEntry& job, const JournalIndex& journals) {
  std::vector<RunId> runs = all_runs(job.runs, job.folds);
  std::erase_if(runs, [&](RunId id) { return !journals.has(job.id, id); });
  return runs;
}

}  // namespace swarmfit
