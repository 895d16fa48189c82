#include "kernels/cpu/cpu_swarm.hpp"

#include "kernels/cpu/cpu_function.hpp"
#include "kernels/cpu/cpu_network.hpp"

namespace swarmfit {
namespace {

TrainingSet sample_of(const Job& job, const TableView& table, std::uint32_t turn, int tile_rows) {
  const SampleLayout layout = DescentTable::sample_layout(job);
  TrainingSet set{{layout.rows, layout.inputs, tile_rows}, {layout.rows, layout.targets, tile_rows}};
  for (int i = 0; i < layout.rows; ++i) {
    const float* row =
        table.values + std::ptrdiff_t{sampled_row(job.search.seed, table, turn, i)} * layout.table_stride;
    float* inputs = set.inputs.row_start(i);
    float* targets = set.targets.row_start(i);
    for (std::ptrdiff_t k = 0; k < layout.inputs; ++k) inputs[k * tile_rows] = row[k];
    for (std::ptrdiff_t k = 0; k < layout.targets; ++k) targets[k * tile_rows] = row[layout.targets_at + k];
  }
  return set;
}

std::unique_ptr<Objective> objective_of(const InstructionSet& code, const Job& job,
                                        const std::shared_ptr<const LiveInputs>& data, Crew& crew) {
  if (job.function != nullptr) return std::make_unique<FunctionObjective>(code, *job.function, crew);
  return std::make_unique<NetworkObjective>(code, data, crew);
}

class CpuSwarm final : public SwarmBatch {
 public:
  CpuSwarm(const InstructionSet& code, const Job& job, RunId id, std::shared_ptr<const LiveInputs> data,
           Crew& crew)
      : code_(code),
        job_(job),
        data_(std::move(data)),
        bounds_(job.bounds(padded_for_cpu(job.search).stride)),
        objective_(objective_of(code, job, data_, crew)),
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

  void draw_sample(const TableView* tables, std::uint32_t turn) override {
    data_ = std::make_shared<const LiveInputs>(
        job_.problem->network, sample_of(job_, *tables, turn, code_.tile_rows), code_.tile_rows);
  }

  void rescore() override { run_.rescore(); }
  void persist(std::size_t /*run*/, Archive& archive) override { run_.persist(archive); }

 private:
  const InstructionSet& code_;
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
  return own + 1.0 * sizeof(float) * job.search_rows() * (2.0 * network.inputs() + network.target_columns());
}

}  // namespace swarmfit
