#pragma once

#include <map>

#include "src/study/manifest.hpp"

namespace swarmfit {

/// Writes confusion.csv and predictions.csv, each only if some run has something for it.
class FitResults {
 public:
  explicit FitResults(std::filesystem::path out) : out_(std::move(out)) {}

  void add_run(const JobEntry& job, const RunRecord& record);
  void end_job(const JobEntry& job);
  void commit();

 private:
  AtomicFile& opened(std::optional<AtomicFile>& file, const char* name, const char* header) const;

  std::filesystem::path out_;
  std::optional<AtomicFile> confusion_;
  std::optional<AtomicFile> predictions_;
  std::map<std::tuple<bool, int, int>, std::int64_t> counts_;  ///< By held out, actual and predicted.
};

}  // namespace swarmfit
