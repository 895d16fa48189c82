#pragma once

#include "src/study/journal.hpp"
#include "src/study/method.hpp"
#include "src/support/json.hpp"

namespace swarmfit {

/// What the result files need to know of a benchmark function.
struct FunctionFacts {
  std::string id;
  std::string title;
  int dim;
  double minimum;
  bool shifted;
  std::vector<double> box;  ///< Empty for the function's own.
  bool official;            ///< Whether its runs follow the CEC2017 protocol.

  [[nodiscard]] double goal() const { return official ? minimum + kSolvedError : -HUGE_VAL; }
  /// Rounding can take a value a little below the minimum.
  [[nodiscard]] double error(double value) const {
    return value < goal() ? 0 : std::max(0.0, value - minimum);
  }

  static constexpr double kSolvedError = 1e-8;
};

struct ProblemLabel {
  std::string name;
  std::string origin;  ///< Where its size was set.
  std::string source;
  int folds = 1;
  std::optional<FunctionFacts> function = {};
  std::vector<std::string> classes = {};
  std::vector<std::string> targets = {};
};

/// Something to minimise: a network's loss on a table, or a benchmark function.
class Problem {
 public:
  explicit Problem(ProblemLabel named) : label(std::move(named)) {}
  virtual ~Problem() = default;
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;

  /// Without runs. It keeps a pointer into this. Throws InputError.
  [[nodiscard]] virtual Job job(const Method& method, std::uint32_t seed, int curve_points) const = 0;

  /// Every resolved setting that decides results. Data stands as a hash, so that moving a file changes
  /// nothing.
  [[nodiscard]] virtual Json describe() const = 0;

  /// For the log.
  [[nodiscard]] virtual std::vector<std::string> notes() const = 0;

  /// Adds any scores to the record of a run.
  virtual void score(const Job& job, RunRecord& record) const = 0;

  const ProblemLabel label;
};

}  // namespace swarmfit
