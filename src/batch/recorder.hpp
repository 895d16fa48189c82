#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "src/batch/backlog.hpp"
#include "src/batch/checkpoint_store.hpp"

namespace swarmfit {

/// Saves what the engines make of a backlog: finished runs in a journal, and the others in checkpoints.
class Recorder final : public Checkpoints {
 public:
  /// Without a `period` between checkpoints, it is set by what they cost.
  Recorder(const std::filesystem::path& out, const Backlog& backlog, const JournalIndex& earlier,
           std::optional<double> period, const Observer& observer);

  /// Of the backlog's runs, those that go on from a checkpoint.
  [[nodiscard]] std::size_t begun() const;

  void finish(const RunRecord& record);
  /// Call this often: it syncs the journal when that is due.
  void tick();
  /// No engine may be running.
  void close();

  [[nodiscard]] bool due(double seconds) const override { return seconds >= period_; }
  [[nodiscard]] bool stopping() const override { return observer_.stopping(); }
  void save(const Job& job, std::span<const RunState> states) override;
  std::vector<std::byte> load(const Job& job, RunId id) override;

 private:
  using Clock = std::chrono::steady_clock;

  void sync_journal();

  std::filesystem::path out_;
  const Backlog& backlog_;
  const Observer& observer_;
  bool adapts_;
  std::atomic<double> period_;
  // Writing a large state must not hold up the threads that only report.
  std::mutex store_mutex_;
  CheckpointStore store_;
  std::mutex journal_mutex_;
  JournalWriter journal_;
  Clock::time_point next_sync_;
  bool unsynced_ = false;
  bool synced_before_ = false;
};

}  // namespace swarmfit
