#include "kernels/scripts/hybrid.hpp"

#include "kernels/scripts/descender.hpp"
#include "kernels/scripts/searcher.hpp"

namespace swarmfit {
namespace {

class Turns {
 public:
  explicit Turns(Errand& errand)
      : errand_(errand),
        job_(errand.job),
        per_run_(job_.search.picks),
        searcher_(errand),
        descender_(errand),
        charged_(errand.runs.size()),
        last_refined_(errand.runs.size() * per_run_) {}

  Script run() {
    errand_.persist = [this](std::size_t run, Archive& archive) { persist(run, archive); };
    co_await kPause;
    const Phase saved = errand_.position.phase;
    if (saved == Phase::none || saved == Phase::search) co_await search();
    if (job_.hybrid.finishes) co_await finish();
    errand_.results = descender_.results();
  }

 private:
  void persist(std::size_t run, Archive& archive) {
    descender_.persist(run, archive);
    archive.values(charged_[run]);
    for (std::vector<float>& point : std::span(last_refined_).subspan(run * per_run_, per_run_))
      archive.list(point);
  }

  Script search() {
    const bool alternates = job_.hybrid.steps > 0;
    co_await searcher_.advance(alternates ? 1 + job_.hybrid.period : kUnlimited);
    while (searcher_.left() > 0) {
      co_await refine();
      co_await searcher_.advance(job_.hybrid.period);
    }
    const std::vector<RunResult> searches = errand_.swarms->results();
    for (std::size_t run = 0; run < searches.size(); ++run) {
      descender_.book(run).close_search(searches[run]);
      descender_.book(run).details.counts.losses += searches[run].evaluations - charged_[run];
    }
  }

  /// Moves each pick that a slot refined last time back to that slot, so that its synthesisers can carry on.
  void match_slots(Picks& picks) const {
    for (std::size_t slot = 0; slot < picks.entries.size(); ++slot) {
      const std::size_t first = slot - slot % per_run_;
      for (std::size_t other = first; other < first + per_run_; ++other) {
        if (other == slot || picks.entries[other].member == Pick::kNone ||
            !was_refined(slot, picks.point(other)))
          continue;
        std::swap(picks.entries[slot], picks.entries[other]);
        std::ranges::swap_ranges(picks.point(slot), picks.point(other));
        break;
      }
    }
  }

  [[nodiscard]] bool was_refined(std::size_t slot, std::span<const float> point) const {
    return std::ranges::equal(last_refined_[slot], point);
  }

  Script refine() {
    Picks picks = errand_.swarms->offer();
    const bool carries_on = job_.descent.synthesiser_rate > 0;
    if (carries_on) match_slots(picks);
    std::vector<Attempt> attempts(picks.entries.size());
    for (std::size_t slot = 0; slot < attempts.size(); ++slot) {
      const std::int64_t evaluations = searcher_.evaluations(slot / per_run_);
      descender_.book(slot / per_run_).spent = static_cast<double>(evaluations);
      // Each result is scored once more, after it is clamped.
      const auto left = static_cast<double>(job_.search.budget - evaluations - job_.search.picks);
      if (picks.entries[slot].member == Pick::kNone || left <= 0) continue;
      const std::span point = picks.point(slot);
      attempts[slot] = {{point.begin(), point.end()},
                        {{.watch = Watch::nothing,
                          .evaluations = left,
                          .steps = job_.hybrid.steps,
                          .warm = true,
                          .resumes = was_refined(slot, point)}}};
    }
    co_await descender_.prepare(attempts, true);
    co_await descender_.run(attempts);
    for (std::size_t slot = 0; slot < attempts.size(); ++slot)
      attempts[slot] = clamped(slot, std::move(attempts[slot]));
    co_await descender_.run(attempts);
    for (std::size_t slot = 0; slot < attempts.size(); ++slot) {
      write_back(picks, slot, attempts[slot]);
      if (carries_on) last_refined_[slot].assign(picks.point(slot).begin(), picks.point(slot).end());
    }
    for (std::size_t run = 0; run < charged_.size(); ++run) {
      const std::int64_t charge = Ledger::whole(descender_.book(run).spent) - searcher_.evaluations(run);
      picks.entries[run * per_run_].charge = charge;
      charged_[run] += charge;
    }
    searcher_.adopt(picks);
  }

  /// Books a refinement, and returns the attempt that only scores its result within the box.
  Attempt clamped(std::size_t slot, Attempt refined) {
    if (refined.idle()) return {};
    descender_.book(slot / per_run_).charge(refined);
    const auto finite = [](float weight) { return std::isfinite(weight); };
    if (refined.ledger.steps == 0 || !std::ranges::all_of(refined.point, finite)) return {};
    for (float& weight : refined.point) weight = std::clamp(weight, job_.problem->lower, job_.problem->upper);
    return {std::move(refined.point), {{.watch = Watch::end, .steps = 0, .warm = true, .resumes = true}}};
  }

  void write_back(Picks& picks, std::size_t slot, Attempt& scored) {
    Pick& pick = picks.entries[slot];
    const auto loss = static_cast<float>(scored.ledger.kept.loss);
    const bool better = !scored.idle() && loss < pick.loss;
    if (!better) scored.ledger.reached = 0;  // Its weights are thrown away.
    if (!scored.idle()) descender_.book(slot / per_run_).charge(scored);
    if (better) descender_.book(slot / per_run_).consider(scored.point, loss);
    if (!better || job_.hybrid.write_back == WriteBack::none) {
      pick.member = Pick::kNone;
      return;
    }
    pick.loss = loss;
    if (job_.hybrid.write_back == WriteBack::weights)
      std::ranges::copy(scored.point, picks.point(slot).begin());
  }

  Script finish() {
    Picks picks = errand_.swarms->offer();
    std::vector<Attempt> attempts(picks.entries.size());
    for (std::size_t slot = 0; slot < attempts.size(); ++slot) {
      const Logbook& book = descender_.book(slot / per_run_);
      if (picks.entries[slot].member == Pick::kNone) continue;
      // The search may never have been given the run's best weights.
      const std::span<const float> point =
          slot % per_run_ == 0 ? std::span(book.point()) : std::span<const float>(picks.point(slot));
      attempts[slot] = {
          {point.begin(), point.end()},
          {{.evaluations = static_cast<double>(job_.hybrid.evaluations) - book.spent, .warm = true}}};
    }
    co_await descender_.finish(attempts);
  }

  Errand& errand_;
  const Job& job_;
  std::size_t per_run_;
  Searcher searcher_;
  Descender descender_;
  std::vector<std::int64_t> charged_;
  std::vector<std::vector<float>> last_refined_;
};

}  // namespace

Script take_turns(Errand& errand) {
  Turns turns(errand);
  co_await turns.run();
}

}  // namespace swarmfit
