#include "kernels/scripts/sampler.hpp"

#include <climits>

#include "kernels/scripts/descender.hpp"
#include "kernels/scripts/searcher.hpp"

namespace swarmfit {
namespace {

/// Iterations on one sample. Scoring the stored points again costs about two.
constexpr int kPeriod = 10;
/// Checks on the whole table take at most one part of the work for this many parts of search.
constexpr int kSearchPerCheck = 4;

class Sampler {
 public:
  explicit Sampler(Errand& errand)
      : errand_(errand),
        job_(errand.job),
        searcher_(errand),
        descender_(errand),
        checked_at_(errand.runs.size()) {}

  Script run() {
    errand_.persist = [this](std::size_t run, Archive& archive) {
      descender_.persist(run, archive);
      archive.values(checked_at_[run]);
    };
    co_await kPause;
    const std::vector<bool> all(checked_at_.size(), true);
    if (job_.search.warm && errand_.position.phase == Phase::none) {
      // Named, since GCC 12 destroys an aggregate within a co_await twice.
      const RunResult start{.point = job_.problem->start};
      co_await check(std::vector(all.size(), start), all, 0);
    }
    errand_.swarms->draw_sample(errand_.descents->tables(), errand_.position.turn);
    co_await searcher_.advance(1 + kPeriod);
    while (searcher_.left() > 0) {
      co_await next_sample();
      co_await searcher_.advance(kPeriod);
    }
    co_await check(errand_.swarms->results(), all, start_cost());
    errand_.results = descender_.results();
    for (RunResult& result : errand_.results) result.details.counts.losses = result.evaluations;
  }

 private:
  [[nodiscard]] int start_cost() const { return job_.search.warm ? 1 : 0; }

  Script next_sample() {
    errand_.swarms->draw_sample(errand_.descents->tables(), ++errand_.position.turn);
    searcher_.rescore();
    // Adopting the lowest point under no member's number makes it the best, and changes nothing else.
    Picks picks = errand_.swarms->offer();
    const std::int64_t cost = ceil_div(job_.problem->most_rows, job_.sample);
    std::vector<bool> due(checked_at_.size());
    for (std::size_t run = 0; run < due.size(); ++run) {
      Pick& pick = picks.entries[run];
      if (pick.member != Pick::kNone) pick.member = INT_MAX;
      const std::int64_t spent = searcher_.evaluations(run);
      due[run] = spent - checked_at_[run] >= kSearchPerCheck * cost && spent + cost < job_.search.budget;
      if (!due[run]) continue;
      pick.charge = cost;
      checked_at_[run] = spent + cost;
    }
    searcher_.adopt(picks);
    // The search has paid for this check already.
    if (std::ranges::count(due, true) > 0) co_await check(errand_.swarms->results(), due, start_cost() - 1);
  }

  /// Scores the best points of some runs on all rows; only such a loss counts as a result. Before this, a run
  /// had spent `other_cost` besides its search.
  Script check(std::vector<RunResult> searches, std::vector<bool> due, int other_cost) {
    std::vector<Attempt> attempts(due.size());
    for (std::size_t run = 0; run < due.size(); ++run) {
      if (due[run]) attempts[run] = {searches[run].point, {{.watch = Watch::end, .steps = 0}}};
    }
    co_await descender_.run(attempts);
    for (std::size_t run = 0; run < due.size(); ++run) {
      if (!due[run]) continue;
      Logbook& book = descender_.book(run);
      book.spent =
          static_cast<double>(searches[run].evaluations) * job_.sample / job_.problem->most_rows + other_cost;
      book.charge(attempts[run]);
      book.consider(searches[run].point, attempts[run].ledger.kept.loss);
    }
  }

  Errand& errand_;
  const Job& job_;
  Searcher searcher_;
  Descender descender_;
  std::vector<std::int64_t> checked_at_;
};

}  // namespace

Script search_by_samples(Errand& errand) {
  Sampler sampler(errand);
  co_await sampler.run();
}

}  // namespace swarmfit
