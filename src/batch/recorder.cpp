#include "src/batch/recorder.hpp"

#include "src/study/manifest.hpp"

namespace swarmfit {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::seconds kSyncEvery = 2s;
constexpr double kUsualPeriod = 120;
/// On a slow disk, each kind of saving waits this many times what it took, up to a limit.
constexpr int kWorkPerSaving = 250;
constexpr std::chrono::seconds kLongestUnsynced = 60s;
constexpr double kLongestPeriod = 3600;

}  // namespace

Recorder::Recorder(const std::filesystem::path& out, const Backlog& backlog, const JournalIndex& earlier,
                   std::optional<double> period, const Observer& observer)
    : out_(out),
      backlog_(backlog),
      observer_(observer),
      adapts_(!period),
      period_(period.value_or(kUsualPeriod)),
      store_(out),
      journal_(out / kJournalFolder),
      next_sync_(Clock::now() + kSyncEvery) {
  for (const RunKey key : store_.keys()) {
    if (earlier.has(key.job, {key.run, key.fold})) store_.forget(key);
  }
}

std::size_t Recorder::begun() const {
  std::size_t count = 0;
  for (const Job& job : backlog_.jobs)
    count += std::ranges::count_if(job.runs, [&](RunId id) { return store_.has(backlog_.key(job, id)); });
  return count;
}

void Recorder::sync_journal() {
  if (!unsynced_) return;
  const Clock::time_point start = Clock::now();
  journal_.sync();
  if (!synced_before_) sync_path(out_ / kManifestFile);
  const Clock::time_point end = Clock::now();
  next_sync_ =
      end + std::clamp<Clock::duration>(kWorkPerSaving * (end - start), kSyncEvery, kLongestUnsynced);
  unsynced_ = false;
  synced_before_ = true;
}

void Recorder::tick() {
  const std::unique_lock lock(journal_mutex_, std::try_to_lock);
  if (lock && Clock::now() >= next_sync_) sync_journal();
}

void Recorder::finish(const RunRecord& record) {
  {
    const std::lock_guard lock(journal_mutex_);
    journal_.append(record);
    unsynced_ = true;
  }
  tick();
  const RunKey key{record.job, record.result.id.run, record.result.id.fold};
  const std::lock_guard lock(store_mutex_);
  if (store_.is_last_in_file(key)) {
    const std::lock_guard also(journal_mutex_);
    sync_journal();
  }
  store_.forget(key);
}

void Recorder::close() {
  // Work that took a moment is cheaper to redo than to wait for the disk.
  if (synced_before_ || Clock::now() >= next_sync_ || stopping()) sync_journal();
  journal_.close();
}

void Recorder::save(const Job& job, std::span<const RunState> states) {
  const Clock::time_point start = Clock::now();
  const std::lock_guard lock(store_mutex_);
  store_.save(backlog_.job_id(job), states);
  const std::chrono::duration<double> cost = Clock::now() - start;
  if (adapts_) period_ = std::clamp(kWorkPerSaving * cost.count(), kUsualPeriod, kLongestPeriod);
}

std::vector<std::byte> Recorder::load(const Job& job, RunId id) {
  const std::lock_guard lock(store_mutex_);
  return store_.load(backlog_.key(job, id));
}

}  // namespace swarmfit
