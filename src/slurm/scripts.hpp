#pragma once

#include "src/slurm/request.hpp"

namespace swarmfit {

/// All that the two scripts say. Paths are absolute.
struct SlurmJobs {
  SlurmRequest request;
  std::filesystem::path program;
  std::filesystem::path out;
  std::string study;  ///< As TOML.
  int shards = 1;

  /// The array's name. It differs for another folder, study or number of shards.
  [[nodiscard]] std::string name() const;

  /// `indices` are in order. Both throw InputError for a folder that Slurm cannot write logs to.
  [[nodiscard]] std::string array_script(const std::vector<int>& indices) const;
  [[nodiscard]] std::string report_script() const;
};

}  // namespace swarmfit
