#include "src/study/fit_results.hpp"

#include <fmt/core.h>

#include "src/support/csv.hpp"

namespace swarmfit {
namespace {

const char* rows_name(bool held_out) { return held_out ? "test" : "train"; }

}  // namespace

AtomicFile& FitResults::opened(std::optional<AtomicFile>& file, const char* name, const char* header) const {
  if (file) return *file;
  AtomicFile& fresh = file.emplace(out_ / name);
  fresh.write(header);
  return fresh;
}

void FitResults::add_run(const JobEntry& job, const RunRecord& record) {
  for (const bool held_out : {false, true}) {
    const Assessment& part = held_out ? record.test : record.train;
    for (const ConfusionCell& cell : part.confusion)
      counts_[{held_out, cell.actual, cell.predicted}] += cell.count;
    for (const Prediction& each : part.sample) {
      opened(predictions_, "predictions.csv", "problem,algorithm,run,fold,rows,target,actual,predicted\n")
          .write(fmt::format("{},{},{},{},{},{},{},{:.9g}\n", csv_text(job.problem), csv_text(job.algorithm),
                             record.result.id.run, record.result.id.fold, rows_name(held_out),
                             csv_text(job.targets.at(each.target)), each.actual, each.predicted));
    }
  }
}

void FitResults::end_job(const JobEntry& job) {
  for (const auto& [key, count] : counts_) {
    const auto [held_out, actual, predicted] = key;
    opened(confusion_, "confusion.csv", "problem,algorithm,rows,actual,predicted,count\n")
        .write(fmt::format("{},{},{},{},{},{}\n", csv_text(job.problem), csv_text(job.algorithm),
                           rows_name(held_out), csv_text(job.classes.at(actual)),
                           csv_text(job.classes.at(predicted)), count));
  }
  counts_.clear();
}

void FitResults::commit() {
  if (confusion_) confusion_->commit();
  if (predictions_) predictions_->commit();
}

}  // namespace swarmfit
