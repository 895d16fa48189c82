#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "kernels/core/philox.hpp"

namespace swarmfit {

inline constexpr int kMostParameters = 8;
inline constexpr int kSmallestPopulation = 4;
inline constexpr int kBoundRows = 3;

/// What all runs of one algorithm on one problem share. Plain data, as it is passed to kernels.
struct Search {
  int dim = 0;
  int stride = 0;      ///< `dim` padded to whole vectors.
  int population = 0;  ///< The size of the first batch; no later one is larger.
  int curve_points = 0;
  std::uint32_t seed = 0;
  std::int64_t iterations = 0;  ///< Of a method that scores its whole population in each.
  std::int64_t budget = 0;      ///< A run makes exactly this many evaluations, unless it meets `goal`.
  double widest = 0;            ///< The longest side of the box.
  double parameters[kMostParameters] = {};
  int weights = 0;  ///< The first coordinates, which `l2` penalises.
  float l2 = 0;
  double target_accuracy = 0;  ///< 0 if there is none.
  // For benchmark functions, which are in float64.
  int real_bytes = sizeof(float);
  bool noisy = false;
  double goal = -HUGE_VAL;       ///< A run ends with the batch that gets below this.
  std::int64_t mark_step = 0;    ///< If not 0, the curve has the best after exactly each multiple of this.
  float start_bound = INFINITY;  ///< The first batch keeps this close to the origin,
  bool warm = false;             ///< which is then a trained network, and the first proposal.
  // For hybrids.
  int picks = 0;              ///< How many points are refined at a time.
  bool adopts_points = true;  ///< Or only their losses.
};

struct CurvePoint {
  std::int64_t evaluations;
  double best;

  bool operator==(const CurvePoint&) const = default;
};

inline constexpr std::size_t kStateAlignment = 64;

/// The driver's record of a run. All zeros before the first batch.
struct alignas(kStateAlignment) Progress {
  std::int64_t evaluations;
  std::int64_t curve_mark;  ///< Which of the evenly spaced marks the last curve point had passed.
  std::int64_t reached;     ///< The evaluations when the best point first had the target accuracy, or 0.
  double skipped;           ///< The iterations' worth of budget that refinements have taken.
  double best;
  std::uint32_t batches;  ///< Scored so far, empty ones included.
  int batch;              ///< How many proposals the next score stage is asked for.
  int scored;             ///< The size of the last batch that was not empty.
  int best_slot;          ///< The proposal of the last batch that set `best`,
  bool improved;          ///< if any did.
  bool solved;            ///< `best` is below the goal.
  int curve_size;
  int set_aside;  ///< `batch`, while stored points are scored again.
};

/// A stored point that a search offers for refinement, and then what came of it.
struct Pick {
  static constexpr int kNone = -1;

  int member;
  float loss;
  std::int64_t charge;  ///< In evaluations.
};

/// Where one run lives. Its state is one block without pointers, so a copy of it is a checkpoint.
/// The block starts with the Progress, the best point and the losses of the last batch.
struct RunMemory {
  RunId id;
  const void* bounds;  ///< kBoundRows rows: lower, upper, origin.
  void* proposals;     ///< `population` rows.
  std::byte* state;
  CurvePoint* curve;
  Pick* picks = nullptr;
  float* picked = nullptr;  ///< `dim` values for each pick.
};

SWARMFIT_FN Progress& progress_of(std::byte* state) { return *reinterpret_cast<Progress*>(state); }

template <class Real>
SWARMFIT_FN Real* best_of(std::byte* state) {
  return reinterpret_cast<Real*>(state + sizeof(Progress));
}

template <class Real>
SWARMFIT_FN Real* losses_of(const Search& search, std::byte* state) {
  return best_of<Real>(state) + search.stride;
}

SWARMFIT_FN bool is_finished(const Search& search, const Progress& progress) {
  return progress.evaluations >= search.budget || progress.solved;
}

/// How many proposals to score: a phase that would overrun the budget gets only its first slots.
SWARMFIT_FN int admitted(const Search& search, const Progress& progress) {
  const int asked = progress.batches == 0 ? search.population : progress.batch;
  const std::int64_t left = progress.solved ? 0 : search.budget - progress.evaluations;
  return left < asked ? static_cast<int>(left) : asked;
}

/// Whether the best point is new, and the target accuracy still to be reached.
SWARMFIT_FN bool awaits_grade(const Progress& progress) { return progress.improved && progress.reached == 0; }

/// The margin covers the rounding of a float32 share.
SWARMFIT_FN bool meets(double target_accuracy, double error_rate) {
  return target_accuracy > 0 && 1 - error_rate >= target_accuracy - 1e-7;
}

SWARMFIT_FN void note_grade(const Search& search, Progress& progress, double error_rate) {
  if (meets(search.target_accuracy, error_rate)) progress.reached = progress.evaluations;
}

/// `grade` takes the error rate of the best point.
enum class StageKind { run, columns, cells, rows, score, grade };

enum class Need { always, l2, target_accuracy };

struct StageInfo {
  StageKind kind;
  int most_rows;   ///< A bound known beforehand, or 0 for the population.
  bool of_driver;  ///< The driver's stages still run after the last batch.
  Need need = Need::always;
};

SWARMFIT_FN bool is_needed(Need need, const Search& search) {
  return need == Need::always || (need == Need::l2 ? search.l2 > 0 : search.target_accuracy > 0);
}

/// A tunable number of an algorithm. Validation, study keys and `list` all derive from this.
struct Parameter {
  const char* name;
  double standard;
  double least;
  double most;
  const char* help;
  bool whole = false;
};

}  // namespace swarmfit
