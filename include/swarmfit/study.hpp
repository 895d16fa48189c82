#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace swarmfit {

struct Setting {
  std::vector<std::string> values;  ///< One, or the items of a list.
  std::string origin;               ///< Such as "study.toml:7" or "--runs", for messages.
  /// The items of a list of lists, which is a sweep; `values` is then empty.
  std::vector<std::vector<std::string>> lists = {};
};

/// A table of a study file.
struct Section {
  std::map<std::string, Setting, std::less<>> settings;
  std::string origin;
};

/// A study as it was written. Nothing is checked until it is used, and then InputError is thrown.
struct Study {
  Section top;
  std::map<std::string, Section> algorithms;
  std::vector<Section> problems;
  Section slurm = {};

  static Study load(const std::filesystem::path& file);

  /// Replaces a key, as a flag does; a problem's key is replaced in every problem of its kind. A list is
  /// split at commas, and a list of lists at slashes first. "pso.inertia" is a key of [algorithm.pso].
  void set(const std::string& key, const std::string& text, const std::string& origin);

  /// As a study file that means the same in any folder.
  [[nodiscard]] std::string portable_text() const;
};

struct StudyKey {
  /// `problem` is any [[problem]], and the next two are its kinds.
  enum class Place { top, problem, table, function, slurm };

  std::string_view name;
  Place place;
  bool is_list;
  std::string_view standard;  ///< Empty if there is no default, or it depends on other settings.
  std::string_view help;
  std::string_view rival = {};  ///< A key that cannot stand beside this one.
};

std::span<const StudyKey> study_keys();

/// A score that does not apply.
inline constexpr double kNoScore = std::numeric_limits<double>::quiet_NaN();

struct Scores {
  double mse = kNoScore;
  double mae = kNoScore;
  double r2 = kNoScore;
  double accuracy = kNoScore;
  double balanced_accuracy = kNoScore;
  double macro_f1 = kNoScore;
};

/// All runs of one algorithm on one problem.
struct SummaryRow {
  std::string problem;
  std::string algorithm;
  std::string device;
  std::int64_t runs = 0;         ///< Runs times folds.
  std::int64_t evaluations = 0;  ///< The most of any run.
  double best = 0, median = 0, worst = 0;
  Scores train, test;  ///< Means.
  double seconds = 0;  ///< Summed over the runs.
  std::int64_t diverged = 0;
  std::int64_t reached = 0;                 ///< The runs that reached the target accuracy,
  double evaluations_to_target = kNoScore;  ///< and their median cost.
  double median_error = kNoScore;           ///< Of a function, from its known minimum.
  /// Of a shifted function: its median error over that of the unshifted one, each floored at 1e-8.
  double centre_bias = kNoScore;
};

/// All are optional. They may be called from any thread, but only `stop` from two at once.
struct Observer {
  std::function<void(const std::string&)> note;
  std::function<void(double share_done)> progress;
  /// Asked often, once work has begun. When it is true, the work is saved and Interrupted is thrown.
  std::function<bool()> stop = {};

  void say(const std::string& text) const {
    if (note) note(text);
  }
  [[nodiscard]] bool stopping() const { return stop && stop(); }
};

struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("stopped, with the work saved; repeat the command to go on") {}
};

/// One of `count` shares of a study's runs, of about equal cost.
struct Shard {
  static constexpr int kMost = 1'000'000;

  int index = 0;  ///< From 0.
  int count = 1;

  /// From "I/N". Throws InputError.
  static Shard parse(const std::string& text, const std::string& origin);

  [[nodiscard]] bool is_valid() const { return 0 <= index && index < count && count <= kMost; }
  [[nodiscard]] std::string text() const { return std::to_string(index) + "/" + std::to_string(count); }
};

/// Does the shard's runs that the folder `out` lacks, and writes the result files from all that are there.
std::vector<SummaryRow> run_study(const Study& study, const std::filesystem::path& out,
                                  const Observer& observer = {}, Shard shard = {});

struct Training {
  std::vector<SummaryRow> summary;
  /// Of the run that was saved.
  std::string algorithm;
  int run = 0, fold = 0;
  Scores train, test;
  Scores constant;  ///< Of always predicting the training rows' mean or commonest class, on the held-out
                    ///< rows, or else on all.
  std::vector<std::string> classes;
  std::vector<std::vector<std::int64_t>>
      confusion;  ///< On the same rows: by true class, and then by prediction.
};

/// Runs a study of one problem, and saves the run of lowest training loss as `out`/model.json.
/// The default is one run. If no algorithm is named, the network and its training are chosen to suit the
/// table.
Training train(Study study, const std::filesystem::path& out, const Observer& observer = {});

}  // namespace swarmfit
