#include "src/batch/holdings.hpp"

#include <fmt/core.h>

#include "src/batch/checkpoint_store.hpp"
#include "src/batch/failures.hpp"
#include "src/study/merge.hpp"
#include "src/support/hash.hpp"

namespace swarmfit {
namespace {

namespace fs = std::filesystem;

/// The receipt says what the result files were last merged from.
constexpr const char* kReceipt = ".merged.json";
constexpr const char* kFormat = "swarmfit merge";
constexpr int kVersion = 1;

/// A rename keeps both.
Json size_and_time(const fs::path& file) {
  return {fs::file_size(file), fs::last_write_time(file).time_since_epoch().count()};
}

struct Receipt {
  std::int64_t runs = -1;
  std::uint64_t fingerprint = 0;

  /// As when this machine does not see all journals yet, or one of them has been damaged since.
  [[nodiscard]] bool is_ahead_of(const Holdings& holdings) const {
    return !holdings.complete() && runs > holdings.done;
  }
};

/// An empty one, if it or any of its files is missing or changed.
Receipt read_receipt(const fs::path& out) try {
  const Json json = read_versioned(out / kReceipt, kFormat, kVersion, "");
  if (!is_sealed(json)) return {};
  for (const auto& [name, facts] : json.at("files").items()) {
    if (size_and_time(out / name) != facts) return {};
  }
  return {json.at("runs"), json.at("fingerprint")};
} catch (const std::exception&) {
  return {};
}

/// The receipt describes this process's own files, so it fails if another's have replaced any of them.
void move_into_place(const fs::path& draft, const fs::path& out, const Holdings& holdings) {
  Json files = Json::object();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(draft)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(draft).string()] = size_and_time(entry.path());
  }
  write_atomically(draft / kReceipt, json_text(sealed({{"format", kFormat},
                                                       {"version", kVersion},
                                                       {"runs", holdings.done},
                                                       {"fingerprint", holdings.fingerprint},
                                                       {"files", files}})));
  for (const auto& [name, facts] : files.items()) {
    make_folder((out / name).parent_path());
    fs::rename(draft / name, out / name);
  }
  fs::rename(draft / kReceipt, out / kReceipt);
}

std::vector<SummaryRow> merge_once(const fs::path& out, Holdings& holdings, const Observer& observer) {
  const DraftFolder draft(out / "merge");
  std::vector<SummaryRow> summary =
      merge_results(draft.path(), holdings.manifest.jobs, holdings.journals, observer);
  if (!read_receipt(out).is_ahead_of(holdings)) move_into_place(draft.path(), out, holdings);
  return summary;
}

}  // namespace

Holdings::Holdings(const fs::path& out)
    : manifest(read_manifest(out)),
      journals(out / kJournalFolder),
      fingerprint(hash_of(manifest.checksum())) {
  for (const JobEntry& job : manifest.jobs) {
    const std::vector<RunId> finished = finished_runs(job, journals);
    runs += std::int64_t{job.runs} * job.folds;
    done += std::ssize(finished);
    fingerprint = hash_of(finished, fingerprint);
  }
}

bool is_merged(const fs::path& out, const Holdings& holdings) {
  const Receipt receipt = read_receipt(out);
  return receipt.fingerprint == holdings.fingerprint || receipt.is_ahead_of(holdings);
}

std::vector<SummaryRow> publish(const fs::path& out, Holdings& holdings, const Observer& observer) {
  remove_abandoned_drafts(out);
  std::vector<SummaryRow> summary = merge_once(out, holdings, observer);
  // These files may have landed on top of those of the last shard, which will not come back to mend them.
  if (!holdings.complete() || read_manifest(out).checksum() != holdings.manifest.checksum()) {
    Holdings now(out);
    if (!now.complete()) return summary;
    holdings = std::move(now);
    summary = merge_once(out, holdings, observer);
  }
  CheckpointStore::clear(out);
  forget_failures(out);
  return summary;
}

}  // namespace swarmfit
