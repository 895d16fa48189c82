#include <cmath>

#include "src/model/model_file.hpp"
#include "src/model/scores.hpp"
#include "src/study/execute.hpp"
#include "src/study/keys.hpp"
#include "src/study/train_defaults.hpp"
#include "src/study/warm_start.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {

Training train(Study study, const std::filesystem::path& out, const Observer& observer) {
  if (study.problems.size() != 1)
    throw InputError("a model is trained on one problem; use 'run' for several");
  if (kind_of(study.problems.front()) != StudyKey::Place::table)
    throw InputError("a model is trained on a table; use 'run' for a function");
  study.top.settings.try_emplace("runs", Setting{{"1"}, study.top.origin});
  Dataset loaded = read_problem_data(study.problems.front());
  if (!study.top.settings.contains("algorithms"))
    loaded.notes.push_back(add_training_defaults(study, loaded));
  Plan plan(study, {}, std::move(loaded));
  Outcome outcome = execute(plan, out, observer);

  // Choosing by the held-out score would make that score flatter the model.
  RunRecord chosen{.result = {.best = INFINITY}};
  std::string algorithm;
  for (const JobEntry& job : outcome.jobs) {
    for_each_record(job, outcome.journals, [&](RunRecord record) {
      if (record.result.best >= chosen.result.best) return;
      chosen = std::move(record);
      algorithm = job.algorithm;
    });
  }
  if (algorithm.empty())
    throw InputError("every loss overflowed, so there is no model; scale the inputs, or narrow 'bounds'");

  const TableProblem& problem = plan.tables.front();
  const RunId id = chosen.result.id;
  const Dataset& data = problem.settings().data;
  const Split split = problem.split(id);
  Model model = problem.model(split, chosen.result.point);
  Provenance& rows = model.provenance.emplace(problem.provenance(id));
  rows.rows_hash = rows_hash(model, data, rows);
  save_model(model, out / kModelFile);
  const std::vector<int>& judged = split.test.empty() ? split.train : split.test;
  const std::size_t classes = data.schema.classes.size();
  std::vector confusion(classes, std::vector<std::int64_t>(classes));
  for (const ConfusionCell& cell : (split.test.empty() ? chosen.train : chosen.test).confusion)
    confusion[cell.actual][cell.predicted] = cell.count;
  return {outcome.summary,
          algorithm,
          static_cast<int>(id.run),
          static_cast<int>(id.fold),
          chosen.train,
          chosen.test,
          score_model(constant_model(data, split.train), data, judged),
          data.schema.classes,
          confusion};
}

}  // namespace swarmfit
