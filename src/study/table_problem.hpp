#pragma once

#include <memory>
#include <mutex>

#include "src/data/split.hpp"
#include "src/model/model.hpp"
#include "src/study/class_weights.hpp"
#include "src/study/problem.hpp"

namespace swarmfit {

/// A [[problem]] table, checked, with its data loaded.
struct TableSettings {
  std::string name;
  std::string origin;
  std::string source;
  Dataset data;
  std::vector<int> widths;
  Activation hidden = Activation::logsig;
  Activation output = Activation::logsig;
  Loss loss = Loss::mse;
  Scale scale = Scale::minmax;
  std::optional<Scale> target_scale;
  double l2 = 0;
  double noise = 0;
  double target_accuracy = 0;  ///< 0 if there is none.
  double lower = 0;
  double upper = 0;
  SplitRule split;
  ClassWeights class_weights;
  /// Training goes on from this. If it has a provenance, every run holds out the rows that it was kept from.
  std::optional<Model> start;
};

/// Changes a table just after it is read. Optional.
using DataEditor = std::function<void(Dataset&)>;

/// These throw InputError. `data` is the section's.
Dataset read_problem_data(const Section& section);
TableSettings read_table_problem(const Section& section, Dataset data, std::uint32_t seed, int runs);

/// Turns a table into training sets for the engines, and their results into models and scores.
class TableProblem final : public Problem {
 public:
  TableProblem(TableSettings settings, std::uint32_t seed);

  [[nodiscard]] Job job(const Method& method, std::uint32_t seed, int curve_points) const override {
    return plan_job(for_engines_, method, seed, curve_points);
  }
  [[nodiscard]] Json describe() const override;
  [[nodiscard]] std::vector<std::string> notes() const override;
  void score(const Job& job, RunRecord& record) const override;

  [[nodiscard]] const TableSettings& settings() const { return settings_; }
  [[nodiscard]] const NetworkProblem& for_engines() const { return for_engines_; }

  /// Without its hash.
  [[nodiscard]] Provenance provenance(RunId id) const;
  [[nodiscard]] Split split(RunId id) const;

  /// The coding and the scaling are fitted on the split's training rows alone, unless they are the start's.
  [[nodiscard]] Model model(const Split& split, std::vector<float> weights) const;

 private:
  struct Fit {
    std::vector<int> rows;
    Model model;
  };

  [[nodiscard]] Model fitted(const std::vector<int>& rows) const;
  /// Whether the output activation cannot reach some of the first run's scaled targets.
  [[nodiscard]] bool has_unreachable_targets() const;
  [[nodiscard]] SampleTable packed_targets(const Scaling& scaling, const Split& parts,
                                           std::span<const int> rows, int tile_rows) const;
  [[nodiscard]] TrainingSet packed(RunId id, std::vector<int> Split::* part, int tile_rows) const;

  TableSettings settings_;
  std::uint32_t seed_;
  NetworkProblem for_engines_;
  /// A run needs its fit to train, to score and to save, and each takes passes over the table.
  mutable std::shared_ptr<const Fit> last_fit_;
  mutable std::mutex last_fit_mutex_;
};

}  // namespace swarmfit
