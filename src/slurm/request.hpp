#pragma once

#include <optional>

#include "swarmfit/study.hpp"

namespace swarmfit {

/// A [slurm] table, checked. An empty text leaves the choice to the cluster.
struct SlurmRequest {
  std::string partition;
  std::string report_partition;
  std::string account;
  std::string qos;
  std::string constraint;
  std::string time;
  std::string memory;
  std::optional<int> cpus;
  std::string gpus;  ///< Such as "2" or "a100:2".
  std::optional<int> tasks;
  std::optional<int> parallel;
  int requeues = 0;
  int warning_seconds = 0;  ///< How long before its time limit a task is told to save.
  std::vector<std::string> setup;
  std::vector<std::string> options;
};

/// Throws InputError.
SlurmRequest read_slurm_request(const Section& section);

}  // namespace swarmfit
