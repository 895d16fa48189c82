#include "kernels/scripts/descender.hpp"

namespace swarmfit {
namespace {

bool is_running(const Attempt& attempt) { return attempt.ledger.stop == Stop::none; }

}  // namespace

std::span<Attempt> Descender::of_run(std::vector<Attempt>& attempts, std::size_t run) const {
  const std::size_t slots = errand_.job.slots_per_run();
  return std::span(attempts).subspan(run * slots, slots);
}

Script Descender::run(std::vector<Attempt>& attempts, Phase phase) {
  if (std::ranges::all_of(attempts, &Attempt::idle)) co_return;
  DescentBatch& batch = *errand_.descents;
  Position& position = errand_.position;
  if (phase == Phase::none || position.phase != phase) batch.start(attempts);
  position.phase = phase;
  std::int64_t reported = 0;
  do {
    batch.advance(static_cast<bool>(errand_.listener.watch));
    co_await kPause;
    batch.read_ledgers(attempts);
    std::int64_t spent = 0;
    for (const Attempt& attempt : attempts) spent += static_cast<std::int64_t>(attempt.ledger.spent);
    errand_.report(spent - std::exchange(reported, spent));
  } while (std::ranges::any_of(attempts, is_running));
  position.phase = Phase::none;
  batch.collect(attempts);
}

Script Descender::tune(std::vector<Attempt>& attempts, std::vector<std::size_t> runs, Phase phase) {
  std::vector<RateLadder*> ladders;
  ladders.reserve(runs.size());
  for (const std::size_t run : runs) {
    std::optional<RateLadder>& ladder = ladders_[run];
    ladders.push_back(ladder ? &*ladder
                             : &ladder.emplace(errand_.job, errand_.descents->facts(run).rows,
                                               of_run(attempts, run).front().ledger.order));
  }
  while (!std::ranges::all_of(ladders, &RateLadder::finished)) {
    std::vector<Attempt> trials(attempts.size());
    for (std::size_t k = 0; k < runs.size(); ++k) {
      if (!ladders[k]->finished())
        of_run(trials, runs[k]).front() = {of_run(attempts, runs[k]).front().point, {ladders[k]->next()}};
    }
    co_await run(trials, phase);
    for (std::size_t k = 0; k < runs.size(); ++k) {
      Attempt& trial = of_run(trials, runs[k]).front();
      if (trial.idle()) continue;
      ladders[k]->note(trial.ledger);
      trial.ledger.reached = 0;  // Its weights are thrown away.
      books_[runs[k]].charge(trial);
    }
  }
  for (std::size_t k = 0; k < runs.size(); ++k) {
    books_[runs[k]].details.learning_rate = ladders[k]->rate();
    for (Attempt& attempt : of_run(attempts, runs[k]))
      attempt.ledger.order.evaluations = ladders[k]->evaluations_left();
    if (phase == Phase::none) ladders_[runs[k]].reset();
  }
}

Script Descender::prepare(std::vector<Attempt>& attempts, bool refining) {
  const Descent& descent = errand_.job.descent;
  std::vector<std::size_t> untuned;
  for (std::size_t run = 0; run < books_.size(); ++run) {
    double& rate = books_[run].details.learning_rate;
    if (descent.learning_rate > 0) rate = descent.learning_rate;
    if (descent.tunes_rate() && !of_run(attempts, run).front().idle() && (!refining || std::isnan(rate)))
      untuned.push_back(run);
  }
  co_await tune(attempts, std::move(untuned), refining ? Phase::none : Phase::trial);
  for (std::size_t run = 0; run < books_.size(); ++run) {
    const std::span own = of_run(attempts, run);
    const auto busy = static_cast<double>(std::ssize(own) - std::ranges::count_if(own, &Attempt::idle));
    for (Attempt& attempt : own) {
      if (attempt.idle()) continue;
      attempt.ledger.order.rate = books_[run].details.learning_rate;
      attempt.ledger.order.evaluations /= busy;
      // Any descent scores at least one network.
      if (attempt.ledger.order.evaluations < 1) attempt.point.clear();
    }
  }
}

Script Descender::finish(std::vector<Attempt>& attempts) {
  co_await prepare(attempts, false);
  co_await run(attempts, Phase::descent);
  const bool keeps_last = errand_.job.descent.keeps_last;
  for (std::size_t run = 0; run < books_.size(); ++run) {
    Logbook& book = books_[run];
    const bool validates = errand_.descents->facts(run).validation_rows > 0 && !keeps_last;
    const auto merit = [&](const Ledger& ledger) {
      return validates && ledger.kept.loss < INFINITY ? ledger.kept.validation : ledger.kept.loss;
    };
    const Attempt* best = nullptr;
    for (const Attempt& attempt : of_run(attempts, run)) {
      if (attempt.idle()) continue;
      book.charge(attempt);
      book.details.counts.epochs += attempt.ledger.counts.epochs;
      if (best == nullptr || merit(attempt.ledger) < merit(best->ledger)) best = &attempt;
    }
    if (best == nullptr) continue;
    const Ledger& ledger = best->ledger;
    if ((validates || keeps_last) && ledger.kept.loss < INFINITY) book.choose(best->point, ledger.kept.loss);
    book.consider(best->point, ledger.kept.loss);
    book.details.stop = ledger.stop;
    book.details.effective_parameters = ledger.effective_parameters;
  }
}

void Descender::persist(std::size_t run, Archive& archive) {
  books_[run].persist(archive);
  std::optional<RateLadder>& ladder = ladders_[run];
  bool tunes = ladder.has_value();
  archive.values(tunes);
  if (tunes && !ladder) ladder.emplace(errand_.job, errand_.descents->facts(run).rows, DescentOrder{});
  if (ladder) ladder->persist(archive);
}

std::vector<RunResult> Descender::results() const {
  std::vector<RunResult> results;
  results.reserve(books_.size());
  for (std::size_t run = 0; run < books_.size(); ++run)
    results.push_back(books_[run].result(errand_.runs[run], errand_.job.search.curve_points));
  return results;
}

}  // namespace swarmfit
