#pragma once

#include <map>

#include "kernels/recipe.hpp"
#include "src/reference/network.hpp"

namespace swarmfit {

/// An engine under test.
struct Subject {
  Engine& engine;
  EngineKind kind;
};

/// A made-up classification problem and a method on it.
struct TrialSetup {
  reference::NetworkShape network{{3, 4, 2}};
  int rows = 11;
  /// If false, each run has rows of its own, and odd runs have one fewer.
  bool shared_rows = true;
  /// Lopsided, since several formulas are trivial in a box around 0.
  float lower = -2;
  float upper = 3;
  int algorithm = 0;
  int agents = 8;
  std::int64_t iterations = 2;
  std::int64_t evaluations = 0;
  std::vector<double> parameters = {};
  std::uint32_t seed = 1;
  std::vector<RunId> runs = {{1, 1}};
  /// A gradient method, which works alone unless there is a `hybrid`.
  std::string gradient = {};
  std::map<std::string, double> settings = {};  ///< Of its parameters; others are ignored.
  std::optional<HybridRecipe> hybrid = {};
  bool keeps_last = false;
  float l2 = 0;
  int validation_rows = 0;  ///< These need rows that are not shared.
  double target_accuracy = 0;
  std::optional<FunctionProblem> function = {};  ///< In place of the network.
  std::string function_name = {};
  int sample = 0;
  std::vector<float> start = {};
};

struct TrialRun {
  RunResult result;
  std::vector<Snapshot> steps;
};

class Trial {
 public:
  struct Table {
    reference::Rows inputs;
    reference::Rows targets;

    [[nodiscard]] TrainingSet packed(int tile_rows) const;
  };

  explicit Trial(TrialSetup setup);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  [[nodiscard]] const TrialSetup& setup() const { return setup_; }
  [[nodiscard]] Search& search() { return job_.search; }
  [[nodiscard]] const Job& job() const { return job_; }

  /// In the order of the setup's runs. Watching records the steps, and takes them one at a time. Runs that
  /// are stopped come back without evaluations.
  [[nodiscard]] std::vector<TrialRun> run(const Subject& subject, bool watch = false,
                                          Checkpoints* checkpoints = nullptr) const;

  /// The run's objective in plain float64. For a function, that is the portable code, which the tests hold
  /// to the official values.
  [[nodiscard]] std::function<double(const std::vector<double>&)> reference_loss(RunId id) const;
  [[nodiscard]] std::function<double(const std::vector<double>&)> reference_loss(Table on) const;

  [[nodiscard]] Table table(RunId id, bool validation = false) const;

 private:
  TrialSetup setup_;
  NetworkProblem problem_;
  Job job_;
};

/// The place in the catalog of an algorithm that must exist.
int algorithm_named(std::string_view name);

/// Whether two results agree in every bit but their time.
bool same_result(const RunResult& a, const RunResult& b);

}  // namespace swarmfit
