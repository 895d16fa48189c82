#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "kernels/checkpoints.hpp"
#include "kernels/descent/ledger.hpp"
#include "kernels/functions/function.hpp"
#include "kernels/objectives/network.hpp"
#include "kernels/sample_table.hpp"

namespace swarmfit {

struct NetworkProblem {
  Network network;
  float lower;
  float upper;
  int most_rows;     ///< Of any run's training set.
  bool shared_rows;  ///< Whether every run has the same training set, and no validation rows.
  std::function<TrainingSet(RunId, int tile_rows)> training_set;
  int most_validation_rows = 0;
  std::function<TrainingSet(RunId, int tile_rows)> validation_set = {};
  float l2 = 0;
  double target_accuracy = 0;     ///< 0 if there is none.
  std::vector<float> start = {};  ///< Trained weights to go on from, within the bounds; or none.
};

enum class EngineKind { cpu, fused, gemm };

enum class JobKind { search, descent, hybrid, sampled_search };

/// Some runs of one method on one problem.
struct Job {
  const NetworkProblem* problem;  ///< Null if there is a `function`.
  int algorithm;                  ///< Its place in the catalog; not used by a lone descent.
  Search search;                  ///< A lone descent has a population of 1, and `budget` may be an estimate.
  std::vector<RunId> runs = {};
  EngineKind engine = EngineKind::cpu;
  JobKind kind = JobKind::search;
  Descent descent = {};
  DescentOrder order = {};  ///< Of a lone descent.
  Hybrid hybrid = {};
  const FunctionProblem* function = nullptr;
  int sample = 0;  ///< The rows that a sampled search scores on. Its `search` counts evaluations of those.

  [[nodiscard]] bool searches() const { return kind != JobKind::descent; }
  /// A sampled search has descents that take no step, to hold its whole table and score on it.
  [[nodiscard]] bool descends() const { return kind != JobKind::search; }
  [[nodiscard]] bool takes_gradients() const { return descends() && sample == 0; }
  [[nodiscard]] int search_rows() const { return sample > 0 ? sample : problem->most_rows; }
  [[nodiscard]] bool searches_shared_rows() const { return problem->shared_rows && sample == 0; }
  [[nodiscard]] bool needs_cpu() const { return descends() && descent.solves_on_cpu(); }
  [[nodiscard]] bool uses_cublas() const {
    return searches() && engine == EngineKind::gemm && function == nullptr;
  }
  [[nodiscard]] int slots_per_run() const { return std::max(1, search.picks); }

  /// br trains on the validation rows too, unless a search beside it cannot.
  [[nodiscard]] bool joins_validation() const { return kind == JobKind::descent && descent.rule == Rule::br; }
  [[nodiscard]] int descent_rows() const {
    return problem->most_rows + (joins_validation() ? problem->most_validation_rows : 0);
  }

  [[nodiscard]] std::int64_t budget() const {
    return kind == JobKind::hybrid ? hybrid.evaluations : search.budget;
  }

  /// The rows of RunMemory::bounds.
  [[nodiscard]] AlignedVector<std::byte> bounds(int stride) const;

  /// In multiply-adds.
  [[nodiscard]] double evaluation_work() const {
    return function != nullptr ? function->work() : 1.0 * search.dim * search_rows();
  }
  [[nodiscard]] double batch_work() const { return search.population * evaluation_work(); }
  [[nodiscard]] double run_work() const { return static_cast<double>(budget()) * evaluation_work(); }
};

/// How a run went. Journals store this as it is.
struct RunDetails {
  Counts counts;
  std::int64_t reached = 0;  ///< The evaluations that the target accuracy took, or 0.
  double learning_rate = NAN;
  double effective_parameters = NAN;
  double penalty = 0;  ///< The part of `best` that is not the loss.
  Stop stop = Stop::budget;
  std::int32_t unused = 0;
};

struct RunResult {
  RunId id;
  std::int64_t evaluations = 0;
  double best = 0;
  double seconds = 0;
  std::vector<float> point;
  std::vector<CurvePoint> curve;
  RunDetails details = {};
  std::vector<double> position = {};  ///< For a function, in place of `point`.
};

/// A run between two iterations.
struct Snapshot {
  std::int64_t evaluations = 0;
  std::vector<std::vector<double>> proposals;  ///< The last batch that was not empty.
  std::vector<double> losses;
};

/// An engine may call these from several threads at once. If one throws, the engine stops and passes it on.
struct Listener {
  std::function<void(const Job&, RunResult)> finished;
  /// Optional: evaluations made since the last call.
  std::function<void(const Job&, std::int64_t)> advanced = {};
  /// Optional, and slow: called after the start and after each iteration. Descents pause more often too.
  std::function<void(const Job&, RunId, const Snapshot&)> watch = {};
  Checkpoints* checkpoints = nullptr;  ///< Optional.
};

class Engine {
 public:
  virtual ~Engine() = default;

  /// Why this engine cannot do the job, with the fix; empty if it can.
  [[nodiscard]] virtual std::string obstacle(const Job& job) const = 0;

  virtual void run(std::span<const Job> jobs, const Listener& listener) = 0;
};

/// The obstacle of a run that needs more bytes than `where` has.
std::string memory_obstacle(double needed, double available, const std::string& where);

/// These read a run's memory, or a host copy of it. `state` needs only `state_head_bytes`.
std::size_t state_head_bytes(const Search& search);
RunResult read_result(const Search& search, const RunMemory& memory);
Snapshot read_snapshot(const Search& search, const RunMemory& memory);

}  // namespace swarmfit
