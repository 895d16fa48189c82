#include "src/study/keys.hpp"

#include <algorithm>

namespace swarmfit {
namespace {

using enum StudyKey::Place;

// clang-format off
constexpr StudyKey kKeys[] = {
    {"algorithms", top, true, "", "the methods to compare; 'swarmfit list' names them"},
    {"runs", top, false, "30", "independent runs of each method"},
    {"seed", top, false, "1", "fixes every random draw"},
    {"agents", top, false, "40", "the size of the population"},
    {"iterations", top, false, "500", "a run makes agents x (iterations + 1) evaluations, or that many epochs", "evaluations"},
    {"evaluations", top, false, "", "the budget of a run, instead of iterations", "iterations"},
    {"sample", top, false, "", "rows of a table on which a population method scores its points; by default, all"},
    {"device", top, false, "auto", "auto, cpu, cuda (all GPUs) or cuda:N"},
    {"engine", top, false, "auto", "on a GPU: auto, fused or gemm"},
    {"threads", top, false, "", "CPU threads; by default, the cores that the process may use"},
    {"curve_points", top, false, "", "most points on a run's curve; 500, or fewer in a very large study"},
    {"checkpoint_seconds", top, false, "", "between the checkpoints of a long run; 120, or more where they are slow"},
    {"protocol", top, false, "none", "cec2017 for that competition's runs, budget and result files"},
    {"name", problem, false, "", "of the problem in the results; by default, that of the data"},
    {"data", table, false, "", "a built-in table, a file, or - for standard input", "function"},
    {"target", table, true, "", "columns to predict, by name or number from 1"},
    {"ignore", table, true, "", "columns to leave out, by name or number from 1"},
    {"keep", table, true, "", "inputs to keep, though they look like identifiers"},
    {"categorical", table, true, "", "inputs whose numbers stand for categories"},
    {"encoding", table, false, "", "of the text, if it is not UTF-8: cp1252, utf-16 and so on"},
    {"task", table, false, "", "classification or regression; by default, as the target suggests"},
    {"hidden", table, true, "9", "units in each hidden layer; 0 for none"},
    {"activation", table, false, "logsig", "of the hidden layers: logsig, tanh or relu"},
    {"output", table, false, "", "logsig (the default for classes), linear (for regression) or softmax"},
    {"loss", table, false, "mse", "mse, row-sse, mae, cross-entropy, error-rate, balanced-accuracy or macro-f1"},
    {"class_weights", table, true, "", "balanced, or what some classes count for in the loss, as in rare=5"},
    {"start", table, false, "", "a saved model, whose weights and scaling training starts from"},
    {"scale", table, false, "minmax", "minmax (to [-1, 1]), standard or none"},
    {"coding", table, false, "one-hot", "of classes; or labels, for one output with the targets 1, 2, 3 ..."},
    {"target_scale", table, false, "auto", "auto (within the output's reach), minmax, standard or none"},
    {"l2", table, false, "0", "adds l2 / 2 x the summed squared weights to the loss"},
    {"noise", table, false, "0", "Gaussian noise on the training inputs, as a share of each one's deviation"},
    {"target_accuracy", table, false, "", "record the evaluations that this training accuracy takes, such as 0.95"},
    {"bounds", problem, true, "-10,10", "the least and the greatest weight; a function has a box of its own"},
    {"test", table, false, "0.25", "the share of rows held out", "folds"},
    {"folds", table, false, "", "cross-validation, instead of a held-out share", "test"},
    {"validation", table, false, "0", "the share of rows on which gradient methods stop early and tune rates"},
    {"function", function, true, "", "benchmark functions or suites, such as classical/F9 or cec2017", "data"},
    {"dim", function, true, "", "of a function; by default 30, or its only one"},
    {"shift", function, true, "false", "true or dim numbers, to move the minimum within the box"},
    {"partition", slurm, false, "", "where the tasks run"},
    {"report_partition", slurm, false, "", "where the report is made; by default, in the same"},
    {"account", slurm, false, "", "to charge"},
    {"qos", slurm, false, "", "the quality of service"},
    {"constraint", slurm, false, "", "features of the tasks' nodes, such as one model of GPU"},
    {"time", slurm, false, "", "the limit of a task, such as 12:00:00; it saves and requeues before that"},
    {"memory", slurm, false, "", "of a task, such as 8G"},
    {"cpus", slurm, false, "", "cores for a task; by default 'threads', or 1"},
    {"gpus", slurm, false, "", "for a task, such as 1 or a100:2; by default 1 if the study needs one"},
    {"tasks", slurm, false, "", "the number of shards; by default, one for each ten minutes, up to 100"},
    {"parallel", slurm, false, "", "the most tasks that run at once"},
    {"requeues", slurm, false, "20", "how often a task may requeue at its time limit"},
    {"setup", slurm, false, "", "a shell line to run first, such as 'module load cuda'; repeat it for more"},
    {"sbatch", slurm, false, "", "another option, as in --sbatch=--mail-type=END; repeat it for more"},
};
// clang-format on

}  // namespace

std::span<const StudyKey> study_keys() { return kKeys; }

const StudyKey* find_key(std::string_view name) {
  const StudyKey* key = std::ranges::find(kKeys, name, &StudyKey::name);
  return key == std::end(kKeys) ? nullptr : key;
}

std::vector<std::string> key_names(StudyKey::Place place) {
  std::vector<std::string> names;
  for (const StudyKey& key : kKeys) {
    if (key.place == place) names.emplace_back(key.name);
  }
  return names;
}

std::vector<std::string> problem_key_names(StudyKey::Place kind) {
  std::vector<std::string> names = key_names(problem);
  std::ranges::move(key_names(kind), std::back_inserter(names));
  return names;
}

StudyKey::Place kind_of(const Section& section) {
  return section.settings.contains("function") ? function : table;
}

std::vector<std::string> split_list(std::string_view text, char separator) {
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    const std::string_view item = text.substr(0, end);
    const std::size_t first = item.find_first_not_of(' ');
    if (first != std::string_view::npos)
      items.emplace_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return items;
}

}  // namespace swarmfit
