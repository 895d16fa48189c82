#pragma once

#include <array>
#include <cmath>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

// What a folder of results holds. All text is printable, and NaN stands for a number that is not there.
namespace swarmfit::report {

/// Settings by name, as text, in the order of study.json.
struct Facts {
  std::vector<std::pair<std::string, std::string>> items;

  /// Empty if there is none.
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name) const;
};

enum Score { kMse, kMae, kR2, kAccuracy, kBalancedAccuracy, kMacroF1, kScoreCount };
using Scores = std::array<double, kScoreCount>;

struct Progress {
  double evaluations;
  double best;
};

/// One fold of one run.
struct Run {
  double evaluations, best, seconds, error, evaluations_to_target;
  Scores train, test;
  bool diverged;
  std::vector<Progress> curve;  ///< Only the points where `best` changes.
};

struct Prediction {
  double actual;
  double predicted;
};

/// What one algorithm did on one problem. The last two are of held-out rows if the problem has any.
struct Series {
  std::map<std::pair<int, int>, Run> runs;  ///< By run and fold.
  std::string device;
  double centre_bias = NAN;
  std::map<std::pair<std::size_t, std::size_t>, double> confusion;  ///< By actual and predicted class.
  std::map<std::string, std::vector<Prediction>> predictions;       ///< By target.
};

/// A row of a confusion matrix.
struct ClassTally {
  double rows = 0, right = 0;

  [[nodiscard]] double true_positive_rate() const { return right / rows; }
  [[nodiscard]] double false_negative_rate() const { return (rows - right) / rows; }
};

struct Algorithm {
  std::string name;
  Facts facts;
};

struct Problem {
  std::string name;
  Facts facts;
  std::vector<std::string> classes;
  std::vector<Series> series;  ///< One for each algorithm.
  int folds = 1;
  bool is_function = false;
  bool has_held_out = false;
  double minimum = 0;  ///< What a curve's values are measured from.

  [[nodiscard]] std::string scored_rows() const { return has_held_out ? "held-out rows" : "training rows"; }
  [[nodiscard]] std::vector<ClassTally> class_tallies(std::size_t algorithm) const;
};

/// Some work on one engine.
struct Timing {
  std::string sweep;
  double value;
  std::string work, engine, hardware;
  bool on_gpu;
  double evaluations, repeats, startup, median, least, most, speedup;
};

struct Results {
  std::string name;
  Facts facts;  ///< Of the study, its build and its hardware. Empty without study.json.
  std::vector<Algorithm> algorithms;
  std::vector<Problem> problems;                       ///< Empty if no run has finished.
  std::map<std::string, std::vector<Timing>> timings;  ///< By what is swept, or by "".
  std::vector<std::string> faults;  ///< A sentence for each file that is absent or damaged.
};

/// Takes what it can from a damaged folder. Throws InputError if that is nothing.
Results read_results(const std::filesystem::path& folder);

}  // namespace swarmfit::report
