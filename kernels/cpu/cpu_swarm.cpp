#include "kernels/cpu/cpu_swarm.hpp"

#include "kernels/algorithms/catalog.hpp"

namespace swarmfit {
namespace {

class CpuSwarm final : public SwarmBatch {
 public:
  CpuSwarm(const InstructionSet& code, const Job& job, RunId id, std::shared_ptr<const LiveInputs> data, Crew& crew)
      : job_(job),
        data_(std::move(data)),
        bounds_(job.problem->bounds(padded_for_cpu(job.search).stride)),
        objective_(code, *data_, crew),
        run_(code, job.algorithm, padded_for_cpu(job.search), id, bounds_.data(), objective_, crew) {}

  [[nodiscard]] int burst(std::int64_t /*left*/) const override {
    // Enough that threads do not contend for the listener.
    constexpr double kBurstWeights = 1e8;
    return static_cast<int>(std::ceil(kBurstWeights / job_.batch_work()));
  }

  void advance(int steps) override {
    for (; steps > 0 && !run_.finished(); --steps) run_.step();
  }

  std::vector<Progress> progress() override { return {run_.progress()}; }
  std::vector<RunResult> results() override { return {run_.result()}; }
  std::vector<Snapshot> snapshots() override { return {run_.snapshot()}; }

  Picks offer() override {
    Picks picks(job_.search, 1);
    run_.offer(picks.entries.data(), picks.points.data());
    return picks;
  }

  void adopt(const Picks& picks) override { run_.adopt(picks.entries.data(), picks.points.data()); }

 private:
  const Job& job_;
  std::shared_ptr<const LiveInputs> data_;
  AlignedVector<float> bounds_;
  NetworkObjective objective_;
  CpuRun run_;
};

}  // namespace

std::unique_ptr<SwarmBatch> make_cpu_swarm(const InstructionSet& code, const Job& job, RunId id,
                                           std::shared_ptr<const LiveInputs> data, Crew& crew) {
  return std::make_unique<CpuSwarm>(code, job, id, std::move(data), crew);
}

double cpu_swarm_bytes(const Job& job) {
  const Search search = padded_for_cpu(job.search);
  const Network& network = job.problem->network;
  // Leaving inputs out takes a second copy for a moment.
  const double table = 1.0 * job.problem->most_rows * (2.0 * network.inputs() + network.outputs());
  return (1.0 * search.population * search.stride + table) * sizeof(float) +
         static_cast<double>(algorithm_catalog()[job.algorithm].state_bytes(search));
}

}  // namespace swarmfit
