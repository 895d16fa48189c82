#include "src/study/function_results.hpp"

#include <fmt/format.h>

#include "src/support/csv.hpp"
#include "src/support/statistics.hpp"

namespace swarmfit {
namespace {

/// Percentages of the budget. Under the protocol, a curve has a point at each percent until the run ends.
constexpr int kCheckpoints[] = {1, 2, 3, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100};
constexpr const char* kProtocolFolder = "cec2017";

/// A variant's name is the user's text, and may have a slash.
std::string file_name_of(const std::string& text) {
  std::string name;
  for (const unsigned char letter : text) {
    const bool plain = std::isalnum(letter) != 0 || letter == '-' || letter == '_';
    name += plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return name;
}

}  // namespace

FunctionResults::FunctionResults(std::filesystem::path out, const std::vector<JobEntry>& jobs)
    : out_(std::move(out)) {
  for (const JobEntry& job : jobs) most_dim_ = std::max(most_dim_, job.function ? job.function->dim : 0);
  if (most_dim_ == 0) return;
  std::string header = "problem,algorithm,run";
  for (int j = 1; j <= most_dim_; ++j) header += fmt::format(",x{}", j);
  points_.emplace(out_ / "points.csv").write(header + "\n");
}

void FunctionResults::add_run(const JobEntry& job, const FunctionFacts& facts, const RunResult& result) {
  if (points_)
    points_->write(fmt::format("{},{},{},{}{}\n", csv_text(job.problem), csv_text(job.algorithm),
                               result.id.run, fmt::join(result.position, ","),
                               std::string(most_dim_ - facts.dim, ',')));
  errors_.push_back(facts.error(result.best));
  if (!facts.official) return;
  checkpoint_lines_.resize(std::size(kCheckpoints));
  for (std::size_t k = 0; k < checkpoint_lines_.size(); ++k) {
    const bool ended = k + 1 == checkpoint_lines_.size() || kCheckpoints[k] > std::ssize(result.curve);
    const double value = ended ? result.best : result.curve[kCheckpoints[k] - 1].best;
    checkpoint_lines_[k] += fmt::format("{}{}", errors_.size() > 1 ? " " : "", facts.error(value));
  }
}

void FunctionResults::end_job(const JobEntry& job, const FunctionFacts& facts, SummaryRow& row) {
  row.median_error = median(errors_);
  ended_.push_back({&job, &facts, row.median_error});
  if (facts.official) write_checkpoints(job, facts);
  errors_.clear();
  checkpoint_lines_.clear();
}

void FunctionResults::write_checkpoints(const JobEntry& job, const FunctionFacts& facts) {
  std::filesystem::create_directories(out_ / kProtocolFolder);
  const std::string number = facts.id.substr(facts.id.rfind('F') + 1);
  write_atomically(
      out_ / kProtocolFolder / fmt::format("{}_{}_{}.txt", file_name_of(job.algorithm), number, facts.dim),
      fmt::format("{}\n", fmt::join(checkpoint_lines_, "\n")));
  protocol_summary_ += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", csv_text(job.algorithm), facts.id,
                                   facts.title, facts.dim, errors_.size(), std::ranges::min(errors_),
                                   std::ranges::max(errors_), median(errors_), mean(errors_),
                                   errors_.size() > 1 ? fmt::to_string(deviation(errors_)) : "");
}

void FunctionResults::write_centre_bias(std::vector<SummaryRow>& summary) const {
  const auto key_of = [](const Ended& each) {
    return std::tuple(each.job->algorithm, each.facts->id, each.facts->dim, each.facts->box);
  };
  const auto floored = [](double error) { return std::max(error, FunctionFacts::kSolvedError); };
  std::map<decltype(key_of({})), double> unshifted;
  for (const Ended& each : ended_) {
    if (!each.facts->shifted) unshifted.try_emplace(key_of(each), each.median_error);
  }
  std::string lines;
  auto row = summary.begin();
  for (const Ended& each : ended_) {
    const auto twin = unshifted.find(key_of(each));
    if (!each.facts->shifted || twin == unshifted.end()) continue;
    while (row->problem != each.job->problem || row->algorithm != each.job->algorithm) ++row;
    row->centre_bias = floored(each.median_error) / floored(twin->second);
    lines +=
        fmt::format("{},{},{},{},{},{},{},{}\n", csv_text(row->problem), csv_text(row->algorithm),
                    each.facts->id, csv_text(each.facts->title), each.facts->dim, twin->second,
                    each.median_error, std::isnan(row->centre_bias) ? "" : fmt::to_string(row->centre_bias));
  }
  if (!lines.empty())
    write_atomically(
        out_ / "centre-bias.csv",
        "problem,algorithm,function,function_name,dim,unshifted_error,shifted_error,ratio\n" + lines);
}

void FunctionResults::commit(std::vector<SummaryRow>& summary) {
  if (points_) points_->commit();
  write_centre_bias(summary);
  if (protocol_summary_.empty()) return;
  write_atomically(
      out_ / kProtocolFolder / "summary.csv",
      "algorithm,function,function_name,dim,runs,best,worst,median,mean,std\n" + protocol_summary_);
}

}  // namespace swarmfit
