#pragma once

#include "src/study/manifest.hpp"
#include "src/support/files.hpp"

namespace swarmfit {

/// The result files that only benchmark functions have: points.csv, centre-bias.csv, and the CEC2017
/// protocol's.
class FunctionResults {
 public:
  FunctionResults(std::filesystem::path out, const std::vector<JobEntry>& jobs);

  /// Call these for each run of a job, and then for the job.
  void add_run(const JobEntry& job, const FunctionFacts& facts, const RunResult& result);
  void end_job(const JobEntry& job, const FunctionFacts& facts, SummaryRow& row);

  /// Gives the rows of shifted functions their centre bias.
  void commit(std::vector<SummaryRow>& summary);

 private:
  struct Ended {
    const JobEntry* job;
    const FunctionFacts* facts;
    double median_error;
  };

  void write_checkpoints(const JobEntry& job, const FunctionFacts& facts);
  void write_centre_bias(std::vector<SummaryRow>& summary) const;

  std::filesystem::path out_;
  int most_dim_ = 0;
  std::optional<AtomicFile> points_;
  std::vector<double> errors_;
  std::vector<std::string> checkpoint_lines_;
  std::string protocol_summary_;
  std::vector<Ended> ended_;
};

}  // namespace swarmfit
