#include "kernels/scripts/work.hpp"

#include "kernels/descent/start.hpp"
#include "kernels/scripts/descender.hpp"
#include "kernels/scripts/hybrid.hpp"
#include "kernels/scripts/sampler.hpp"
#include "kernels/scripts/searcher.hpp"

namespace swarmfit {
namespace {

Script search_alone(Errand& errand) {
  Searcher searcher(errand);
  errand.persist = [](std::size_t /*run*/, Archive& /*archive*/) {};
  co_await kPause;
  co_await searcher.advance(kUnlimited);
  errand.results = errand.swarms->results();
}

Script descend_alone(Errand& errand) {
  Descender descender(errand);
  errand.persist = [&](std::size_t run, Archive& archive) { descender.persist(run, archive); };
  co_await kPause;
  std::vector<Attempt> attempts;
  attempts.reserve(errand.runs.size());
  for (std::size_t run = 0; run < errand.runs.size(); ++run)
    attempts.push_back(
        {starting_weights(errand.job, errand.runs[run], errand.descents->facts(run)), {errand.job.order}});
  co_await descender.finish(attempts);
  errand.results = descender.results();
}

Script script_for(Errand& errand) {
  if (errand.job.kind == JobKind::hybrid) return take_turns(errand);
  if (errand.job.kind == JobKind::descent) return descend_alone(errand);
  if (errand.job.kind == JobKind::sampled_search) return search_by_samples(errand);
  return search_alone(errand);
}

}  // namespace

Script work(Errand& errand) {
  co_await script_for(errand);
  const Search& search = errand.job.search;
  for (RunResult& result : errand.results) {
    const std::span weights = std::span(result.point).first(search.l2 > 0 ? search.weights : 0);
    for (const double weight : weights) result.details.penalty += search.l2 / 2 * weight * weight;
  }
  // A run that stopped early still ends its share of the progress.
  errand.report(errand.job.budget() * std::ssize(errand.runs) - errand.reported);
}

}  // namespace swarmfit
