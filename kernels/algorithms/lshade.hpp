#pragma once

#include "kernels/core/distributions.hpp"
#include "kernels/core/stages.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// Members are kept in rank order. They and the archive are row numbers in one pool, so that ranking,
/// shrinking and archiving move no points.
struct Lshade : Swarm {
  static constexpr const char* kName = "lshade";
  static constexpr const char* kTitle = "L-SHADE (Tanabe and Fukunaga 2014)";
  static constexpr bool kFixedCost = false;
  static constexpr int kNone = -1;
  static constexpr auto kLargestGain = static_cast<Real>(kFloat64 ? 1e300 : 1e30);

  enum { kInitialSize, kMemorySize, kEliteShare, kArchiveRate };
  static constexpr Parameter kParameters[] = {
      {"initial_size", 0, 0, 1e6,
       "first population; 0 means 18 x dimensions, up to max(agents, budget / 200)", true},
      {"memory_size", 6, 1, 1000, "pairs of F and CR remembered", true},
      {"elite_share", 0.11, 0, 1, "share of the population that pbest is drawn from"},
      {"archive_rate", 2.6, 0, 10, "size of the archive over that of the population"},
  };

  enum { kSlotDraw, kRadiusDraw, kAngleDraw, kScaleDraw };    // for each member: block 0
  enum { kEliteDraw, kFirstDraw, kSecondDraw, kColumnDraw };  // block 1

  struct Member {
    int row;
    int trial;  ///< The proposal about to be copied into that row.
    Real loss;
  };

  struct Trial {
    Real scale, crossover;  // F, CR
    int elite, first, second, column;
  };

  struct Memory {
    Real scale, crossover;
  };

  struct Counts {
    int archived, spare, next_memory;
  };

  int pool_rows = population() + round_to_int(parameter(kArchiveRate) * population());
  int memory_size = static_cast<int>(parameter(kMemorySize));
  Counts* counts = single<Counts>();
  Member* members = array<Member>(population());
  Member* survivors = array<Member>(population());
  Real* survivor_loss = array<Real>(population());
  int* order = array<int>(population());
  Trial* trials = array<Trial>(population());
  Memory* memories = array<Memory>(memory_size);
  int* archive = array<int>(pool_rows);
  int* spare = array<int>(pool_rows);
  Matrix pool = matrix(pool_rows);

  static constexpr int first_batch(const Search& search, int agents) {
    auto size = static_cast<std::int64_t>(search.parameters[kInitialSize]);
    if (size == 0) {
      const std::int64_t cap = search.budget / 200 > agents ? search.budget / 200 : agents;
      size = 18LL * search.dim < cap ? 18LL * search.dim : cap;
    }
    return size > kSmallestPopulation ? static_cast<int>(size) : kSmallestPopulation;
  }

  SWARMFIT_FN void prepare(const Team& team) const {
    team.each(memory_size, [&](int k) { memories[k] = {0.5F, 0.5F}; });
    team.each(pool_rows, [&](int k) { spare[k] = k; });
    team.once([&] { counts->spare = pool_rows; });
  }

  SWARMFIT_FN void learn(const Team& team, int size) const {
    const auto lehmer_mean = [&](Real Trial::* field) {
      const auto moment = [&](bool squared) {
        return sum(team, size, [&](int i) {
          // The cap keeps an infinite parent from making a NaN.
          const double gain = loss[i] < members[i].loss ? min(members[i].loss - loss[i], kLargestGain) : 0;
          return gain * (trials[i].*field) * (squared ? trials[i].*field : 1);
        });
      };
      const double first = moment(false);
      return first > 0 ? static_cast<Real>(moment(true) / first) : Real{-1};
    };
    const Memory learned{lehmer_mean(&Trial::scale), lehmer_mean(&Trial::crossover)};
    if (learned.scale < 0) return;  // no success
    team.once([&] {
      memories[counts->next_memory] = learned;
      counts->next_memory = (counts->next_memory + 1) % memory_size;
    });
  }

  SWARMFIT_FN void reassign_rows(int size, int next_size) const {
    Counts now = *counts;
    for (int i = 0; i < size && !starting(); ++i) {
      if (survivors[i].row == kNone) archive[now.archived++] = members[i].row;
    }
    for (int place = next_size; place < size; ++place) {
      const int row = survivors[order[place]].row;
      if (row != kNone) spare[now.spare++] = row;
    }
    const int room = round_to_int(parameter(kArchiveRate) * next_size);
    for (int removal = 0; now.archived > room; ++removal) {
      int& entry = archive[index_from(run_draws(removal).word[0], now.archived)];
      spare[now.spare++] = entry;
      entry = archive[--now.archived];
    }
    for (int place = 0; place < next_size; ++place) {
      members[place] = survivors[order[place]];
      if (members[place].row == kNone) members[place].row = spare[--now.spare];
    }
    *counts = now;
    progress->batch = next_size;
  }

  SWARMFIT_FN void design_trial(int i, int size) const {
    const RandomWords rates = agent_draws(i, 0);
    const Memory centre = memories[index_from(rates.word[kSlotDraw], memory_size)];
    const Real z =
        normal(uniform_from<Real>(rates.word[kRadiusDraw]), uniform_from<Real>(rates.word[kAngleDraw]));
    // A Cauchy draw cut off at 0, without a loop: tan(a + turn), expanded with tan(a) = -10 F.
    const Real slope = 10 * centre.scale;
    const Real turn = positive(uniform_from<Real>(rates.word[kScaleDraw])) * (kPi / 2 + atan(slope));
    const Real divisor = cos(turn) + slope * sin(turn);
    const Real scale = divisor > 0 ? Real{0.1} * (1 + slope * slope) * sin(turn) / divisor : 1;

    const RandomWords picks = agent_draws(i, 1);
    const int elite = index_from(picks.word[kEliteDraw], max(2, round_to_int(parameter(kEliteShare) * size)));
    int first = index_from(picks.word[kFirstDraw], size - 1);
    first += first >= i ? 1 : 0;
    int second = index_from(picks.word[kSecondDraw], size + counts->archived - 2);
    second += second >= min(i, first) ? 1 : 0;
    second += second >= max(i, first) ? 1 : 0;

    trials[i] = {min(scale, Real{1}),
                 centre.crossover < 0 ? 0 : max(Real{0}, min(centre.crossover + Real{0.1} * z, Real{1})),
                 members[elite].row,
                 members[first].row,
                 second < size ? members[second].row : archive[second - size],
                 index_from(picks.word[kColumnDraw], search.dim)};
  }

  SWARMFIT_FN void select_members(const Team& team) const {
    const int size = batch();
    if (!starting()) learn(team, size);
    team.each(size, [&](int i) {
      const Member& parent = members[i];
      // A success leaves its parent's row to the archive; a tie overwrites it.
      if (starting() || loss[i] < parent.loss) {
        survivors[i] = {kNone, i, loss[i]};
      } else {
        survivors[i] = {parent.row, loss[i] == parent.loss ? i : kNone, parent.loss};
      }
      survivor_loss[i] = survivors[i].loss;
    });
    rank(team, survivor_loss, size, order);
    const int next_size =
        starting() ? size : round_to_int(population() + (kSmallestPopulation - population()) * spent());
    team.once([&] { reassign_rows(size, next_size); });
    team.each(next_size, [&](int i) { design_trial(i, next_size); });
  }

  SWARMFIT_FN void replace(const Cell& cell) const {
    const Member& member = members[cell.row];
    if (member.trial != kNone) pool[member.row].set(cell, y[member.trial][cell]);
  }

  SWARMFIT_FN void cross(const Cell& cell) const {
    const Trial& trial = trials[cell.row];
    const Pack x = pool[members[cell.row].row][cell];
    const Pack difference =
        pool[trial.elite][cell] - x + (pool[trial.first][cell] - pool[trial.second][cell]);
    Pack mutant = fma(trial.scale, difference, x);
    mutant = select(mutant < lower[cell], 0.5F * (x + lower[cell]), mutant);
    mutant = select(mutant > upper[cell], 0.5F * (x + upper[cell]), mutant);
    propose(cell, select((cell.uniform(0) < trial.crossover) | is_column(cell, trial.column), mutant, x));
  }

  [[nodiscard]] SWARMFIT_FN int kept_points() const { return progress->scored; }

  [[nodiscard]] SWARMFIT_FN StoredPoint kept_point(int i) const {
    return {pool[members[i].row].data, &members[i].loss};
  }

  [[nodiscard]] SWARMFIT_FN int stored_points() const { return batch(); }

  [[nodiscard]] SWARMFIT_FN StoredPoint stored_point(int i) const {
    if (i < progress->scored && loss[i] < members[i].loss) return Swarm::stored_point(i);
    return kept_point(i);
  }

  using Start = Run<&Lshade::prepare>;
  using Iteration = Stages<Run<&Lshade::select_members>, Cells<&Lshade::replace, &Swarm::batch>,
                           Cells<&Lshade::cross, &Swarm::batch>, Score<>>;
};

}  // namespace swarmfit::SWARMFIT_BACKEND
