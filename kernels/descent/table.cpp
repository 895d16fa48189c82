#include "kernels/descent/table.hpp"

namespace swarmfit {

DescentTable::DescentTable(const Job& job, RunId id) {
  const NetworkProblem& problem = *job.problem;
  const Network& network = problem.network;
  const std::size_t stride = stride_for(network);
  values.reserve(static_cast<std::size_t>(bytes_for(problem)) / sizeof(float));
  const auto append = [&](const TrainingSet& set) {
    for (int row = 0; row < set.inputs.rows(); ++row) {
      values.resize(values.size() + stride);
      float* to = &values[values.size() - stride];
      *std::copy_n(set.inputs.row_start(row), network.inputs(), to) = 1;
      std::copy_n(set.targets.row_start(row), network.target_columns(), to + targets_column(network));
    }
    return set.inputs.rows();
  };
  facts.rows = append(problem.training_set(id, 1));
  if (problem.most_validation_rows > 0)
    (job.joins_validation() ? facts.rows : facts.validation_rows) += append(problem.validation_set(id, 1));
  values.resize(values.size() + kSlack);

  facts.least = facts.most = {values.begin(), values.begin() + network.inputs()};
  for (int row = 1; row < facts.rows; ++row) {
    for (int k = 0; k < network.inputs(); ++k) {
      facts.least[k] = std::min(facts.least[k], values[row * stride + k]);
      facts.most[k] = std::max(facts.most[k], values[row * stride + k]);
    }
  }
}

}  // namespace swarmfit
