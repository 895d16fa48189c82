#include "kernels/scripts/searcher.hpp"

namespace swarmfit {

Script Searcher::advance(std::int64_t steps) {
  Position& position = errand_.position;
  if (position.phase == Phase::search) {
    steps = position.steps;
    take_progress();
  }
  while (steps > 0 && left() > 0) {
    const std::int64_t burst =
        std::min<std::int64_t>(steps, errand_.listener.watch ? 1 : errand_.swarms->burst(left()));
    errand_.swarms->advance(static_cast<int>(burst));
    if (steps != kUnlimited) steps -= burst;
    position = {Phase::search, position.turn, steps};
    co_await kPause;
    take_progress();
  }
  position = {.turn = position.turn};
}

std::int64_t Searcher::left() const {
  std::int64_t most = 0;
  for (std::size_t run = 0; run < solved_.size(); ++run) {
    if (!solved_[run]) most = std::max(most, errand_.job.search.budget - evaluations_[run]);
  }
  return most;
}

void Searcher::take_progress() {
  const Listener& listener = errand_.listener;
  const std::vector<Progress> now = errand_.swarms->progress();
  const std::vector<Snapshot> snapshots =
      listener.watch ? errand_.swarms->snapshots() : std::vector<Snapshot>{};
  std::int64_t gained = 0;
  for (std::size_t run = 0; run < now.size(); ++run) {
    if (listener.watch && now[run].evaluations > evaluations_[run])
      listener.watch(errand_.job, errand_.runs[run], snapshots[run]);
    solved_[run] = now[run].solved;
    gained += now[run].evaluations - std::exchange(evaluations_[run], now[run].evaluations);
  }
  errand_.report(gained);
}

void Searcher::rescore() {
  errand_.swarms->rescore();
  take_progress();
}

void Searcher::adopt(const Picks& picks) {
  errand_.swarms->adopt(picks);
  for (std::size_t k = 0; k < picks.entries.size(); ++k)
    evaluations_[k / errand_.job.search.picks] += picks.entries[k].charge;
}

}  // namespace swarmfit
