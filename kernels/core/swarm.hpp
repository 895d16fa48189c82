#pragma once

#include "kernels/core/matrix.hpp"
#include "kernels/core/search.hpp"
#include "kernels/core/team.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// A scored point that a method keeps, and what else changes if a hybrid replaces it.
struct StoredPoint {
  Real* point;
  Real* loss;
  Real* position = nullptr;  ///< Takes the new point too,
  Real* velocity = nullptr;  ///< and these two are zeroed.
  int* failures = nullptr;
};

/// The driver's view of one run: the box, the proposals and their losses, the budget, the best point and the
/// curve. An algorithm derives from it and declares its own state with `matrix`, `row`, `array` and `single`,
/// which hand out the next piece of the run's zeroed state block.
struct Swarm {
  const Search& search;
  RunMemory memory;
  std::size_t state_bytes = aligned(
      sizeof(Progress) + (static_cast<std::size_t>(search.stride) + search.population) * sizeof(Real));

  Progress* progress = reinterpret_cast<Progress*>(memory.state);
  Row best{best_of<Real>(memory.state)};
  Real* loss = losses_of<Real>(search, memory.state);  ///< Of the last batch; never NaN.
  Matrix y{static_cast<Real*>(memory.proposals), search.stride};
  Row lower{static_cast<Real*>(const_cast<void*>(memory.bounds))};
  Row upper{lower.data + search.stride};

  /// False for a method whose iterations differ in cost. It then runs until the budget is spent.
  static constexpr bool kFixedCost = true;

  /// The size of the first batch. `search` has all but its population and stride.
  static constexpr int first_batch(const Search& /*search*/, int agents) { return agents; }

  SWARMFIT_FN static std::size_t aligned(std::size_t bytes) {
    return (bytes + kStateAlignment - 1) / kStateAlignment * kStateAlignment;
  }

  template <class T>
  SWARMFIT_FN T* array(std::size_t count) {
    // Integer arithmetic would hide from nvcc which memory this is in.
    T* piece = reinterpret_cast<T*>(memory.state + state_bytes);
    state_bytes += aligned(count * sizeof(T));
    return piece;
  }

  template <class T>
  SWARMFIT_FN T* single() {
    return array<T>(1);
  }

  SWARMFIT_FN Matrix matrix(int rows) { return {array<Real>(offset(rows, search.stride)), search.stride}; }
  SWARMFIT_FN Row row() { return matrix(1)[0]; }

  [[nodiscard]] SWARMFIT_FN int population() const { return search.population; }
  [[nodiscard]] SWARMFIT_FN int batch() const { return progress->batch; }
  [[nodiscard]] SWARMFIT_FN Real best_loss() const { return static_cast<Real>(progress->best); }
  [[nodiscard]] SWARMFIT_FN Pack width(const Cell& cell) const { return upper[cell] - lower[cell]; }
  [[nodiscard]] SWARMFIT_FN double parameter(int index) const { return search.parameters[index]; }

  /// True while the last batch is the random start.
  [[nodiscard]] SWARMFIT_FN bool starting() const { return progress->batches == 1; }

  /// t = 1 .. T and s = t / T, for a method of fixed cost.
  [[nodiscard]] SWARMFIT_FN double iteration() const {
    return min(progress->batches + progress->skipped, iterations());
  }
  [[nodiscard]] SWARMFIT_FN double iterations() const { return static_cast<double>(search.iterations); }
  [[nodiscard]] SWARMFIT_FN double elapsed() const { return iteration() / iterations(); }

  /// The share of the budget that is spent.
  [[nodiscard]] SWARMFIT_FN double spent() const {
    return static_cast<double>(progress->evaluations) / static_cast<double>(search.budget);
  }

  /// Draws are numbered within a scope, and are new after each score stage.
  [[nodiscard]] SWARMFIT_FN RandomStream stream(Scope scope, int draw) const {
    return random_stream(search.seed, memory.id, Purpose::search, progress->batches, scope, draw);
  }

  /// Four draws of an agent; `block` selects further fours.
  [[nodiscard]] SWARMFIT_FN RandomWords agent_draws(int agent, int block = 0) const {
    return random_words(stream(Scope::agent, block), agent);
  }

  [[nodiscard]] SWARMFIT_FN RandomWords run_draws(int index = 0) const {
    return random_words(stream(Scope::run, 0), index);
  }

  /// Sets a proposal, clamped to the box. NaN goes to the lower bound.
  SWARMFIT_FN void propose(const Cell& cell, Pack value) const {
    y.set(cell, min(select(value > lower[cell], value, lower[cell]), upper[cell]));
  }

  [[nodiscard]] SWARMFIT_FN Pack random_point(const Cell& cell, int draw) const {
    return fma(width(cell), cell.uniform(draw), lower[cell]);
  }

  SWARMFIT_FN void scatter(const Cell& cell) const {
    const Real reach = progress->batches > 0          ? kInfinity
                       : search.warm && cell.row == 0 ? 0
                                                      : search.start_bound;
    const Pack origin = Row{upper.data + search.stride}[cell];
    const Pack least = max(lower[cell], origin - reach);
    propose(cell, fma(min(upper[cell], origin + reach) - least, cell.uniform(0), least));
  }

  /// The points that a hybrid may refine between iterations, besides the best. A method that keeps others
  /// than its last batch hides these.
  [[nodiscard]] SWARMFIT_FN int stored_points() const { return progress->scored; }
  [[nodiscard]] SWARMFIT_FN StoredPoint stored_point(int i) const { return {y[i].data, loss + i}; }
  /// The points besides the last batch and the best whose losses a method remembers; no more than its
  /// population.
  [[nodiscard]] SWARMFIT_FN static int kept_points() { return 0; }
  [[nodiscard]] SWARMFIT_FN static StoredPoint kept_point(int /*i*/) { return {}; }
  SWARMFIT_FN void after_write_back(const Team& /*team*/) const {}

  [[nodiscard]] SWARMFIT_FN Pack squared_weights(const Cell& cell) const {
    return select(count_from(cell.column - search.weights) < 0, y[cell] * y[cell], 0);
  }

  SWARMFIT_FN void add_penalty(int i, const RowSummary& squares) const {
    if (i < admitted(search, *progress)) loss[i] += search.l2 / 2 * squares.sum;
  }

  SWARMFIT_FN void record(const Team& team) const {
    const int scored = admitted(search, *progress);
    if (kFloat64 && search.noisy) add_noise(team, scored);
    team.each(scored, [&](int i) { loss[i] = loss[i] > -kInfinity ? loss[i] : kInfinity; });
    const Lowest found = lowest(team, scored, [&](int i) { return loss[i]; });
    team.once([&] {
      Progress& now = *progress;
      now.improved = now.batches == 0 || found.value < best_loss();
      if (is_finished(search, now)) return;
      if (kFloat64 && search.mark_step > 0) note_exact_marks(now, scored);
      if (now.improved) {
        now.best = found.value;
        now.best_slot = found.index;
      }
      if (now.batches++ == 0) now.batch = scored;
      if (scored > 0) now.scored = scored;
      now.evaluations += scored;
      now.solved = kFloat64 && now.best < search.goal;
      if (kFloat64 && (search.mark_step > 0 || now.solved)) return close_curve(now);
      extend_curve(now);
    });
  }

  [[nodiscard]] SWARMFIT_FN int if_improved() const { return progress->improved ? 1 : 0; }
  SWARMFIT_FN void keep_best(const Cell& cell) const { best.set(cell, y[progress->best_slot][cell]); }

 private:
  SWARMFIT_FN void add_noise(const Team& team, int scored) const {
    const RandomStream noise =
        random_stream(search.seed, memory.id, Purpose::noise, progress->batches, Scope::agent, 0);
    team.each(scored, [&](int i) { loss[i] += uniform_from<Real>(random_words(noise, i).word[0]); });
  }

  /// Goes through a batch that `now` does not include yet, as if its points had been scored one by one.
  SWARMFIT_FN void note_exact_marks(Progress& now, int scored) const {
    Real so_far = now.batches == 0 ? kInfinity : best_loss();
    int taken = 0;
    while ((now.curve_mark + 1) * search.mark_step <= now.evaluations + scored) {
      const std::int64_t mark = ++now.curve_mark * search.mark_step;
      for (; now.evaluations + taken < mark; ++taken) so_far = min(so_far, loss[taken]);
      memory.curve[now.curve_size++] = {mark, so_far};
    }
  }

  SWARMFIT_FN void close_curve(Progress& now) const {
    const bool has_end =
        now.curve_size > 0 && memory.curve[now.curve_size - 1].evaluations == now.evaluations;
    if (is_finished(search, now) && !has_end) memory.curve[now.curve_size++] = {now.evaluations, now.best};
  }

  /// The curve has the first batch, the last, and the first to pass each of the evenly spaced marks between.
  SWARMFIT_FN void extend_curve(Progress& now) const {
    const std::int64_t span = search.budget - search.population;
    const std::int64_t passed = (now.evaluations - search.population) * (search.curve_points - 1);
    if (now.curve_size > 0 && passed < (now.curve_mark + 1) * span) return;
    while (passed >= (now.curve_mark + 1) * span) ++now.curve_mark;
    memory.curve[now.curve_size++] = {now.evaluations, now.best};
  }
};

}  // namespace swarmfit::SWARMFIT_BACKEND
