#pragma once

#include "src/study/placement.hpp"

namespace swarmfit {

/// What merging needs to know of a job. study.json has it too.
struct JobEntry {
  std::string problem;
  std::string algorithm;
  std::string device;
  std::uint64_t id;
  std::uint32_t runs;
  std::uint32_t folds;
  std::optional<FunctionFacts> function;
  std::vector<std::string> classes;
  std::vector<std::string> targets;
};

struct Manifest {
  std::vector<JobEntry> jobs;
  std::string device_reason;
};

/// Makes `out` the plan's folder, and settles each job's engine. A new or empty folder gets a study.json.
/// One that has this study keeps the engines that it began on. Any other is refused, with InputError,
/// as is a job that cannot run; nothing is written then.
Manifest claim_folder(const std::filesystem::path& out, Plan& plan, Engines& engines);

}  // namespace swarmfit
