#include "kernels/scripts/shift.hpp"

#include "kernels/scripts/work.hpp"

namespace swarmfit {
namespace {

/// Of the bytes of a run. Any change to what is persisted needs a new one.
constexpr std::uint64_t kVersion = 1;

/// False for another version.
bool persist_position(Archive& archive, Position& position) {
  std::uint64_t version = kVersion;
  archive.values(version);
  if (version == kVersion) archive.values(position);
  return version == kVersion;
}

}  // namespace

Position saved_position(const Job& job, RunId id, const Listener& listener) {
  Position position;
  if (listener.checkpoints == nullptr) return position;
  const std::vector<std::byte> bytes = listener.checkpoints->load(job, id);
  Archive archive(std::span{bytes});
  if (!bytes.empty()) persist_position(archive, position);
  return position;
}

bool is_stopping(const Listener& listener) {
  return listener.checkpoints != nullptr && listener.checkpoints->stopping();
}

Shift::Shift(Errand& errand) : errand_(errand), script_(work(errand)), earlier_seconds_(errand.runs.size()) {
  script_.resume();
  Checkpoints* checkpoints = errand.listener.checkpoints;
  for (std::size_t run = 0; checkpoints != nullptr && run < errand.runs.size(); ++run) {
    const std::vector<std::byte> bytes = checkpoints->load(errand.job, errand.runs[run]);
    Archive archive(std::span{bytes});
    Position position;
    if (!bytes.empty() && persist_position(archive, position)) persist(run, archive);
    if (run > 0 && position != errand.position)
      throw std::runtime_error("a checkpoint changed while it was read; run the command again");
    errand.position = position;
  }
}

void Shift::persist(std::size_t run, Archive& archive) {
  double seconds = earlier_seconds_[run] + seconds_;
  archive.values(seconds);
  if (archive.loading()) earlier_seconds_[run] = seconds;
  if (errand_.swarms) errand_.swarms->persist(run, archive);
  if (errand_.descents) errand_.descents->persist(run, archive);
  errand_.persist(run, archive);
}

void Shift::resume() {
  if (!script_.resume()) state_ = State::finished;
}

void Shift::charge(double seconds) { seconds_ += seconds; }

void Shift::keep() {
  Checkpoints* checkpoints = errand_.listener.checkpoints;
  if (checkpoints == nullptr || state_ != State::working || errand_.position.phase == Phase::none) return;
  const bool stopping = checkpoints->stopping();
  const std::chrono::duration<double> unsaved = std::chrono::steady_clock::now() - saved_;
  if (!stopping && !checkpoints->due(unsaved.count())) return;

  std::vector<RunState> states(errand_.runs.size());
  for (std::size_t run = 0; run < states.size(); ++run) {
    states[run].id = errand_.runs[run];
    Archive archive(states[run].bytes);
    persist_position(archive, errand_.position);
    persist(run, archive);
  }
  checkpoints->save(errand_.job, states);
  saved_ = std::chrono::steady_clock::now();
  if (stopping) state_ = State::stopped;
}

void Shift::deliver() {
  for (std::size_t run = 0; run < errand_.results.size(); ++run) {
    errand_.results[run].seconds = earlier_seconds_[run] + seconds_;
    errand_.listener.finished(errand_.job, std::move(errand_.results[run]));
  }
}

}  // namespace swarmfit
