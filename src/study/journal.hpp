#pragma once

#include <chrono>
#include <fstream>
#include <optional>

#include "kernels/engine.hpp"
#include "src/model/assessment.hpp"
#include "src/support/files.hpp"

// Each process appends its finished runs to a journal of its own. docs/results.md has the format.
namespace swarmfit {

struct RunRecord {
  std::uint64_t job = 0;  ///< A hash of all that decides the job's results.
  RunResult result;
  Assessment train = {};
  Assessment test = {};
  Assessment validation = {};
};

class JournalWriter {
 public:
  /// Creates a new journal in the folder.
  explicit JournalWriter(const std::filesystem::path& folder);

  /// The record outlives this process at once, and a power cut within a few seconds.
  void append(const RunRecord& record);
  void close();

 private:
  using Clock = std::chrono::steady_clock;

  OutputFile file_;
  Clock::time_point opened_ = Clock::now();
  Clock::time_point synced_ = opened_;
};

/// The intact records of all journals in a folder. It holds only their places.
class JournalIndex {
 public:
  /// Throws InputError for a journal of a later format.
  explicit JournalIndex(const std::filesystem::path& folder);

  [[nodiscard]] bool has(std::uint64_t job, RunId id) const;
  /// The record must be there.
  RunRecord read(std::uint64_t job, RunId id);

  /// Journals that end in a damaged or unfinished record, which is ignored.
  [[nodiscard]] const std::vector<std::filesystem::path>& damaged() const { return damaged_; }

 private:
  using Key = std::tuple<std::uint64_t, std::uint32_t, std::uint32_t>;

  struct Place {
    Key key;
    std::size_t file;
    std::uint64_t offset;
  };

  void scan(std::size_t file);
  void open(std::size_t file);
  /// The record at the stream's position, if it is whole.
  std::optional<RunRecord> next();

  std::vector<std::filesystem::path> files_;
  std::vector<std::filesystem::path> damaged_;
  std::vector<Place> places_;
  std::ifstream stream_;
  std::optional<std::size_t> open_file_;
  std::uint64_t size_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace swarmfit
