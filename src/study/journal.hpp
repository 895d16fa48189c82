#pragma once

#include <map>

#include "kernels/engine.hpp"
#include "src/batch/record_file.hpp"
#include "src/model/assessment.hpp"

// Each process appends its finished runs to a journal of its own. docs/results.md has the format.
namespace swarmfit {

inline constexpr const char* kJournalFolder = "journals";

struct RunRecord {
  std::uint64_t job = 0;  ///< A hash of all that decides the job's results.
  RunResult result;
  Assessment train = {};
  Assessment test = {};
  Assessment validation = {};
};

class JournalWriter {
 public:
  /// Creates a new journal in the folder. It is removed again if it stays empty.
  explicit JournalWriter(const std::filesystem::path& folder);
  ~JournalWriter();
  JournalWriter(const JournalWriter&) = delete;
  JournalWriter& operator=(const JournalWriter&) = delete;

  /// The record outlives this process at once, and a power cut after `sync`.
  void append(const RunRecord& record);
  void sync() { file_.sync(); }
  void close() { file_.close(); }

 private:
  RecordWriter file_;
  bool empty_ = true;
};

bool has_journals(const std::filesystem::path& folder);

/// The intact records of all journals in a folder. It holds only their places.
class JournalIndex {
 public:
  /// Throws InputError for a journal of another format.
  explicit JournalIndex(const std::filesystem::path& folder);

  [[nodiscard]] bool has(std::uint64_t job, RunId id) const;
  /// The record must be there.
  RunRecord read(std::uint64_t job, RunId id);

  /// Notes each journal with a damaged record.
  void note_damage(const Observer& observer) const;

 private:
  struct Place {
    RunKey key;
    std::size_t file;
    std::uint64_t offset;
  };

  RecordReader& reader(std::size_t file);

  std::vector<std::filesystem::path> files_;
  std::vector<std::filesystem::path> damaged_;
  std::vector<Place> places_;
  std::map<std::size_t, RecordReader> open_;
};

/// Run by run, and within each, fold by fold.
std::vector<RunId> all_runs(std::uint32_t runs, std::uint32_t folds);

}  // namespace swarmfit
