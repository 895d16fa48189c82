#pragma once

#include "src/study/plan.hpp"

namespace swarmfit {

/// The runs of one shard that are still to do.
class Backlog {
 public:
  /// `ids` are those of the plan's jobs in study.json.
  Backlog(const Plan& plan, std::vector<std::uint64_t> ids, const JournalIndex& journals, Shard shard);

  /// These three take one of `jobs`, and no copy of it.
  [[nodiscard]] std::size_t place_in_plan(const Job& job) const { return places_.at(&job - jobs.data()); }
  [[nodiscard]] std::uint64_t job_id(const Job& job) const { return ids_[place_in_plan(job)]; }
  [[nodiscard]] RunKey key(const Job& job, RunId id) const { return {job_id(job), id.run, id.fold}; }

  std::vector<Job> jobs;  ///< The CPU's first.
  std::size_t runs = 0;
  std::size_t share = 0;  ///< The shard's runs, with those that are done.
  double work = 0;

 private:
  std::vector<std::uint64_t> ids_;
  std::vector<std::size_t> places_;
};

}  // namespace swarmfit
