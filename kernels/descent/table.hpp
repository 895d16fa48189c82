#pragma once

#include "kernels/descent/sample.hpp"
#include "kernels/engine.hpp"

namespace swarmfit {

/// What the host needs to know of a run's rows, once they are on a device.
struct TableFacts {
  int rows = 0;
  int validation_rows = 0;
  std::vector<float> least;  ///< Of each input, over the training rows.
  std::vector<float> most;
};

/// A run's training and validation rows, one after another.
struct DescentTable {
  /// Vector loads may run past the last row by this much.
  static constexpr int kSlack = 16;

  DescentTable(const Job& job, RunId id);

  static int targets_column(const Network& network) { return round_up(network.inputs() + 1, 4); }
  static int stride_for(const Network& network) {
    return targets_column(network) + round_up(network.target_columns(), 4);
  }
  static SampleLayout sample_layout(const Job& job) {
    const Network& network = job.problem->network;
    return {job.sample, network.inputs(), network.target_columns(), stride_for(network),
            targets_column(network)};
  }
  static double bytes_for(const NetworkProblem& problem) {
    return sizeof(float) *
           ((1.0 * problem.most_rows + problem.most_validation_rows) * stride_for(problem.network) + kSlack);
  }

  TableFacts facts;
  AlignedVector<float> values;
};

}  // namespace swarmfit
