#include "src/study/merge.hpp"

#include <fmt/format.h>

#include <cmath>

#include "src/study/fit_results.hpp"
#include "src/study/function_results.hpp"
#include "src/support/csv.hpp"
#include "src/support/statistics.hpp"

namespace swarmfit {
namespace {

constexpr double Scores::* kScores[] = {
    &Scores::mse,     &Scores::mae, &Scores::r2, &Scores::accuracy, &Scores::balanced_accuracy,
    &Scores::macro_f1};

/// A network's loss is a float32, and more digits would be noise.
std::string loss_text(const JobEntry& job, double loss) {
  return job.function ? fmt::to_string(loss) : fmt::to_string(static_cast<float>(loss));
}

std::string function_cells(const JobEntry& job, double best) {
  if (!job.function) return ",,,,";
  return fmt::format(",{},{},{},{}", job.function->id, job.function->title, job.function->dim,
                     job.function->error(best));
}

constexpr Choice<Stop> kStops[] = {{"", Stop::none},
                                   {"budget", Stop::budget},
                                   {"goal", Stop::goal},
                                   {"min_grad", Stop::gradient},
                                   {"validation", Stop::validation},
                                   {"mu_max", Stop::damping},
                                   {"stalled", Stop::stalled},
                                   {"diverged", Stop::diverged}};

std::string cell(double value) { return std::isnan(value) ? "," : fmt::format(",{:.9g}", value); }

std::string cell_unless_zero(std::int64_t count) { return count == 0 ? "," : fmt::format(",{}", count); }

std::string run_line(const std::string& prefix, const JobEntry& job, const RunRecord& record) {
  const RunResult& result = record.result;
  std::string line = fmt::format("{}{},{},{},{:.6g}", prefix, job.device, result.evaluations,
                                 loss_text(job, result.best), result.seconds);
  for (const Scores* scores : {&record.train, &record.test, &record.validation}) {
    for (const auto score : kScores) line += cell(scores->*score);
  }
  const RunDetails& details = result.details;
  const Counts& counts = details.counts;
  return fmt::format("{},{},{},{},{},{}{}{}{}{}{}\n", line,
                     job.function ? "" : loss_text(job, std::max(0.0, result.best - details.penalty)),
                     name_of(kStops, details.stop), counts.losses, counts.gradients, counts.jacobians,
                     cell_unless_zero(counts.epochs), cell(details.learning_rate),
                     cell(details.effective_parameters), cell_unless_zero(details.reached),
                     function_cells(job, result.best));
}

std::string curve_lines(const std::string& prefix, const JobEntry& job,
                        const std::vector<CurvePoint>& curve) {
  std::string lines;
  std::string ending;
  for (std::size_t k = 0; k < curve.size(); ++k) {
    if (k == 0 || curve[k].best != curve[k - 1].best) ending = "," + loss_text(job, curve[k].best) + "\n";
    const fmt::format_int evaluations(curve[k].evaluations);
    lines.append(prefix).append(evaluations.data(), evaluations.size()).append(ending);
  }
  return lines;
}

/// The mean of each score over the runs that have it.
class MeanScores {
 public:
  void add(const Scores& scores) {
    for (const auto score : kScores) {
      if (std::isnan(scores.*score)) continue;
      totals_.*score += scores.*score;
      ++(counts_.*score);
    }
  }

  [[nodiscard]] Scores result() const {
    Scores means;
    for (const auto score : kScores) {
      if (counts_.*score > 0) means.*score = totals_.*score / counts_.*score;
    }
    return means;
  }

 private:
  Scores totals_{0, 0, 0, 0, 0, 0};
  Scores counts_{0, 0, 0, 0, 0, 0};
};

}  // namespace

void for_each_record(const JobEntry& job, JournalIndex& journals, const std::function<void(RunRecord)>& use) {
  for (const RunId id : finished_runs(job, journals)) use(journals.read(job.id, id));
}

std::vector<SummaryRow> merge_results(const std::filesystem::path& out, const std::vector<JobEntry>& jobs,
                                      JournalIndex& journals, const Observer& observer) {
  AtomicFile runs(out / "runs.csv");
  AtomicFile curves(out / "curves.csv");
  runs.write(
      "problem,algorithm,run,fold,device,evaluations,best,seconds,"
      "train_mse,train_mae,train_r2,train_accuracy,train_balanced_accuracy,train_macro_f1,"
      "test_mse,test_mae,test_r2,test_accuracy,test_balanced_accuracy,test_macro_f1,"
      "validation_mse,validation_mae,validation_r2,validation_accuracy,validation_balanced_accuracy,"
      "validation_macro_f1,"
      "train_loss,stop,losses,gradients,jacobians,epochs,learning_rate,effective_parameters,evaluations_to_"
      "target,"
      "function,function_name,dim,error\n");
  curves.write("problem,algorithm,run,fold,evaluations,best\n");

  FunctionResults functions(out, jobs);
  FitResults fits(out);
  std::vector<SummaryRow> summary;
  for (const JobEntry& job : jobs) {
    SummaryRow row{job.problem, job.algorithm, job.device};
    std::vector<double> losses;
    std::vector<double> costs;
    MeanScores train;
    MeanScores test;
    for_each_record(job, journals, [&](const RunRecord& record) {
      if (observer.stopping()) throw Interrupted();
      const RunResult& result = record.result;
      const std::string prefix = fmt::format("{},{},{},{},", csv_text(job.problem), csv_text(job.algorithm),
                                             result.id.run, result.id.fold);
      runs.write(run_line(prefix, job, record));
      curves.write(curve_lines(prefix, job, result.curve));
      if (job.function) functions.add_run(job, *job.function, result);
      fits.add_run(job, record);
      losses.push_back(result.best);
      train.add(record.train);
      test.add(record.test);
      if (result.details.reached > 0) costs.push_back(static_cast<double>(result.details.reached));
      row.evaluations = std::max(row.evaluations, result.evaluations);
      row.diverged += result.details.stop == Stop::diverged ? 1 : 0;
      row.seconds += result.seconds;
    });
    if (losses.empty()) continue;
    row.runs = std::ssize(losses);
    row.best = std::ranges::min(losses);
    row.median = median(losses);
    row.worst = std::ranges::max(losses);
    row.reached = std::ssize(costs);
    if (!costs.empty()) row.evaluations_to_target = median(costs);
    row.train = train.result();
    row.test = test.result();
    if (job.function) functions.end_job(job, *job.function, row);
    fits.end_job(job);
    summary.push_back(row);
  }
  functions.commit(summary);
  fits.commit();
  curves.commit();
  runs.commit();
  return summary;
}

}  // namespace swarmfit
