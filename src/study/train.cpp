#include <cmath>

#include "src/model/model_file.hpp"
#include "src/study/execute.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {

Training train(Study study, const std::filesystem::path& out, const Observer& observer) {
  if (study.problems.size() != 1)
    throw InputError("a model is trained on one problem; use 'run' for several");
  study.top.settings.try_emplace("algorithms", Setting{{kTrainingAlgorithm}, study.top.origin});
  study.top.settings.try_emplace("runs", Setting{{"1"}, study.top.origin});
  Plan plan(study);
  if (plan.tables.empty()) throw InputError("a model is trained on a table; use 'run' for a function");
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
  save_model(problem.model(problem.split(id), chosen.result.point), out / kModelFile);
  return {outcome.summary,           algorithm,    static_cast<int>(id.run),
          static_cast<int>(id.fold), chosen.train, chosen.test};
}

}  // namespace swarmfit
