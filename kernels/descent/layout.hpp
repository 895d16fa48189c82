#pragma once

#include <vector>

#include "kernels/descent/slot.hpp"

namespace swarmfit {

struct Job;

/// The tables and the stages of a job's descents, for one back end.
class DescentLayout {
 public:
  /// Rows are padded to `padding` floats. A tick takes up to `chunk_rows` samples, or a whole batch if it is
  /// normalised.
  DescentLayout(const Job& job, int padding, int chunk_rows);

  /// With pointers into this.
  [[nodiscard]] DescentPlan plan() const;
  [[nodiscard]] const std::vector<LayerSheets>& layers() const { return layers_; }
  [[nodiscard]] const std::vector<Op>& ops() const { return ops_; }
  [[nodiscard]] std::size_t workspace_bytes() const { return sizeof(float) * plan_.workspace_floats; }

  /// The multiply-adds of a stage on `rows` samples, or its cells.
  [[nodiscard]] double work(const Op& op, int rows) const;

 private:
  Sheet sheet(int rows, int columns);
  Learned learned(int rows, int columns, int penalised_rows);
  LayerSheets lay_out(const Layer& layer, bool hidden);
  void list_ops();

  int padding_;
  DescentPlan plan_{};
  std::vector<LayerSheets> layers_;
  std::vector<Op> ops_;
};

}  // namespace swarmfit
