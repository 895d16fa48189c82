#pragma once

#include "src/study/problem.hpp"

namespace swarmfit {

inline constexpr const char* kManifestFile = "study.json";
inline constexpr const char* kManifestFormat = "swarmfit study";
inline constexpr int kManifestVersion = 2;

/// What merging needs to know of a job.
struct JobEntry {
  std::string problem;
  std::string algorithm;
  std::string device;
  std::uint64_t id;
  int dim;
  std::uint32_t runs;
  std::uint32_t folds;
  std::optional<FunctionFacts> function;
  std::vector<std::string> classes;
  std::vector<std::string> targets;
};

/// A study.json.
struct Manifest {
  Manifest() = default;
  explicit Manifest(Json sealed_json);

  [[nodiscard]] std::string checksum() const { return json.at("checksum"); }

  Json json;
  std::vector<JobEntry> jobs;
};

/// Throws InputError if the folder has none, or a damaged one.
Manifest read_manifest(const std::filesystem::path& out);

/// Those of the job's runs that the journals have, in order.
std::vector<RunId> finished_runs(const JobEntry& job, const JournalIndex& journals);

}  // namespace swarmfit
