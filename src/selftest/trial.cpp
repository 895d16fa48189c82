#include "src/selftest/trial.hpp"

#include <numeric>
#include <random>
#include <stdexcept>

#include "kernels/algorithms/catalog.hpp"
#include "kernels/cpu/cpu_function.hpp"

namespace swarmfit {
namespace {

SampleTable packed_rows(const reference::Rows& rows, int tile_rows) {
  SampleTable table(static_cast<int>(rows.size()), static_cast<int>(rows.front().size()), tile_rows);
  for (int row = 0; row < table.rows(); ++row) {
    for (std::size_t k = 0; k < rows[row].size(); ++k)
      table.row_start(row)[k * tile_rows] = static_cast<float>(rows[row][k]);
  }
  return table;
}

double portable_value(const FunctionProblem& function, std::vector<double> point) {
  Crew crew(1);
  point.resize(round_up(function.dim(), 2));
  double value = 0;
  FunctionObjective(*instruction_sets().back(), function, crew).score(point.data(), 0, 1, &value);
  return value;
}

Recipe recipe_of(const TrialSetup& setup) {
  Recipe recipe{.parameters = setup.parameters,
                .agents = setup.agents,
                .gradient = find_gradient_method(setup.gradient),
                .hybrid = setup.hybrid.value_or(HybridRecipe{}),
                .iterations = setup.iterations,
                .evaluations = setup.evaluations,
                .sample = setup.sample};
  if (recipe.gradient == nullptr || setup.hybrid) recipe.algorithm = setup.algorithm;
  if (recipe.gradient == nullptr) return recipe;
  for (const Parameter& each : recipe.gradient->parameters)
    recipe.gradient_parameters.push_back(setup.settings.contains(each.name) ? setup.settings.at(each.name)
                                                                            : each.standard);
  return recipe;
}

}  // namespace

Trial::Trial(TrialSetup setup)
    : setup_(std::move(setup)),
      problem_{Network(setup_.network.widths, setup_.network.hidden, setup_.network.output,
                       setup_.network.loss, setup_.network.weighted),
               setup_.lower,
               setup_.upper,
               setup_.rows,
               setup_.shared_rows,
               [this](RunId id, int tile_rows) { return table(id).packed(tile_rows); },
               setup_.validation_rows,
               [this](RunId id, int tile_rows) { return table(id, true).packed(tile_rows); },
               setup_.l2,
               setup_.target_accuracy,
               setup_.start},
      job_(setup_.function ? plan_job(*setup_.function, recipe_of(setup_), setup_.seed, 20)
                           : plan_job(problem_, recipe_of(setup_), setup_.seed, 20)) {
  job_.runs = setup_.runs;
  job_.descent.keeps_last |= setup_.keeps_last;
}

Trial::Table Trial::table(RunId id, bool validation) const {
  std::mt19937 random(setup_.shared_rows ? 0 : validation ? ~id.run : id.run);
  const int classes = setup_.network.widths.back();
  const int rows = validation ? setup_.validation_rows : setup_.rows;
  Table table;
  for (int row = setup_.shared_rows ? 0 : static_cast<int>(id.run % 2); row < rows; ++row) {
    std::vector<double>& inputs = table.inputs.emplace_back(setup_.network.widths.front());
    for (double& input : inputs) input = 2 * uniform_from(random()) - 1;
    // The class follows the first input, so there is something to learn.
    table.targets.emplace_back(classes)[static_cast<int>((inputs.front() + 1) / 2 * classes)] = 1;
    if (setup_.network.weighted) table.targets.back().push_back(0.25 + 2 * uniform_from(random()));
  }
  return table;
}

TrainingSet Trial::Table::packed(int tile_rows) const {
  return {packed_rows(inputs, tile_rows), packed_rows(targets, tile_rows)};
}

std::function<double(const std::vector<double>&)> Trial::reference_loss(RunId id) const {
  if (job_.function != nullptr)
    return [this](const std::vector<double>& point) { return portable_value(*job_.function, point); };
  return reference_loss(table(id));
}

std::function<double(const std::vector<double>&)> Trial::reference_loss(Table on) const {
  return [rows = std::move(on), network = setup_.network, l2 = setup_.l2](const std::vector<double>& point) {
    const auto biases = point.end() - std::reduce(network.widths.begin() + 1, network.widths.end());
    const double penalty =
        l2 > 0 ? l2 / 2 * std::inner_product(point.begin(), biases, point.begin(), 0.0) : 0;
    return reference::network_loss(network, point, rows.inputs, rows.targets) + penalty;
  };
}

std::vector<TrialRun> Trial::run(const Subject& subject, bool watch, Checkpoints* checkpoints) const {
  Job job = job_;
  job.engine = subject.kind;
  if (const std::string obstacle = subject.engine.obstacle(job); !obstacle.empty())
    throw std::runtime_error(obstacle);

  // Each run has its own entry, so threads need no lock.
  std::vector<TrialRun> runs(job.runs.size());
  const auto entry = [&](RunId id) -> TrialRun& {
    return runs[std::ranges::find(job.runs, id) - job.runs.begin()];
  };
  Listener listener{[&](const Job&, RunResult result) {
    TrialRun& run = entry(result.id);
    run.result = std::move(result);
  }};
  if (watch)
    listener.watch = [&](const Job&, RunId id, const Snapshot& step) { entry(id).steps.push_back(step); };
  listener.checkpoints = checkpoints;
  try {
    subject.engine.run({&job, 1}, listener);
  } catch (const Stopped&) {
    return runs;
  }
  return runs;
}

int algorithm_named(std::string_view name) {
  if (const std::optional<int> algorithm = find_algorithm(name)) return *algorithm;
  throw std::invalid_argument("no such algorithm");
}

bool same_result(const RunResult& a, const RunResult& b) {
  return a.id == b.id && a.evaluations == b.evaluations && a.best == b.best && a.point == b.point &&
         a.position == b.position && a.curve == b.curve && a.details.reached == b.details.reached;
}

}  // namespace swarmfit
