#include "kernels/cpu/cpu_swarm.hpp"

#include "kernels/cpu/cpu_function.hpp"
#include "kernels/cpu/cpu_network.hpp"

namespace swarmfit {
namespace {

std::unique_ptr<Objective> objective_of(const InstructionSet& code, const Job& job, const LiveInputs* data,
                                        Crew& crew) {
  if (job.function != nullptr) return std::make_unique<FunctionObjective>(code, *job.function, crew);
  return std::make_unique<NetworkObjective>(code, *data, crew);
}

class CpuSwarm final : public SwarmBatch {
 public:
  CpuSwarm(const InstructionSet& code, const Job& job, RunId id, std::shared_ptr<const LiveInputs> data,
           Crew& crew)
      : job_(job),
        data_(std::move(data)),
        bounds_(job.bounds(padded_for_cpu(job.search).stride)),
        objective_(objective_of(code, job, data_.get(), crew)),
        run_(code, job.algorithm, padded_for_cpu(job.search), id, bounds_.data(), *objective_, crew) {}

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
  AlignedVector<std::byte> bounds_;
  std::unique_ptr<Objective> objective_;
  CpuRun run_;
};

}  // namespace

std::unique_ptr<SwarmBatch> make_cpu_swarm(const InstructionSet& code, const Job& job, RunId id,
                                           std::shared_ptr<const LiveInputs> data, Crew& crew) {
  return std::make_unique<CpuSwarm>(code, job, id, std::move(data), crew);
}

double cpu_swarm_bytes(const Job& job) {
  const Search search = padded_for_cpu(job.search);
  const double own = 1.0 * search.population * search.stride * search.real_bytes +
                     static_cast<double>(state_bytes(job.algorithm, search));
  if (job.function != nullptr) return own + 1.0 * sizeof(double) * FunctionCode::kMostLanes * search.dim;
  const Network& network = job.problem->network;
  // Leaving inputs out takes a second copy for a moment.
  return own + 1.0 * sizeof(float) * job.problem->most_rows * (2.0 * network.inputs() + network.outputs());
}

}  // namespace swarmfit
