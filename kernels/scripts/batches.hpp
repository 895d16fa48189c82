#pragma once

#include <memory>

#include "kernels/archive.hpp"
#include "kernels/descent/table.hpp"

// What an engine supplies for some runs of a job. Calls that return something wait for the queued work.
namespace swarmfit {

/// `search.picks` entries for each run, and a point for each entry.
struct Picks {
  Picks(const Search& search, std::size_t runs)
      : entries(runs * search.picks), points(entries.size() * search.dim) {}

  [[nodiscard]] std::span<float> point(std::size_t entry) {
    const std::size_t dim = points.size() / entries.size();
    return std::span(points).subspan(entry * dim, dim);
  }

  std::vector<Pick> entries;
  std::vector<float> points;
};

class SwarmBatch {
 public:
  virtual ~SwarmBatch() = default;

  /// How many steps to queue before looking again, when the slowest run has `left` evaluations to go.
  [[nodiscard]] virtual int burst(std::int64_t left) const = 0;
  /// Queues `steps` steps. The start counts as one, and finished runs sit the rest out.
  virtual void advance(int steps) = 0;
  virtual std::vector<Progress> progress() = 0;
  virtual std::vector<RunResult> results() = 0;
  virtual std::vector<Snapshot> snapshots() = 0;
  virtual Picks offer() = 0;
  virtual void adopt(const Picks& picks) = 0;
  /// For a sampled search: takes that turn's rows from the descents' tables.
  virtual void draw_sample(const TableView* tables, std::uint32_t turn) = 0;
  /// Scores all points that the runs hold again. A run that cannot afford this ends instead.
  virtual void rescore() = 0;
  virtual void persist(std::size_t run, Archive& archive) = 0;
};

/// One descent. Without a point, its slot idles.
struct Attempt {
  std::vector<float> point;  ///< The start, and then the result.
  Ledger ledger;             ///< Starts as the order alone.
  std::vector<CurvePoint> curve = {};

  [[nodiscard]] bool idle() const { return point.empty(); }

  /// How its slot begins. `carry` is what the slot's last descent left.
  [[nodiscard]] Course opening(const Carry& carry) const {
    Course course{.ledger = ledger, .carry = carry, .pass = idle() ? Pass::none : Pass::opening};
    if (idle()) course.ledger.stop = Stop::budget;
    return course;
  }
};

/// Has `job.slots_per_run()` slots for each run, and takes an attempt for each slot.
class DescentBatch {
 public:
  virtual ~DescentBatch() = default;

  [[nodiscard]] virtual const TableFacts& facts(std::size_t run) const = 0;
  /// One for each run, in the device's memory.
  [[nodiscard]] virtual const TableView* tables() const = 0;
  virtual void start(std::span<const Attempt> attempts) = 0;
  /// Queues a few hundredths of a second's work, or if `briefly`, a few ticks.
  virtual void advance(bool briefly) = 0;
  virtual void read_ledgers(std::span<Attempt> attempts) = 0;
  /// The points and curves, once every ledger has stopped.
  virtual void collect(std::span<Attempt> attempts) = 0;
  virtual void persist(std::size_t run, Archive& archive) = 0;
};

/// What a script waits for at a pause where its runs can be saved.
enum class Phase : std::int32_t { none, search, trial, descent };

/// Where a script stands. Saved runs can go on together if they have the same.
struct Position {
  Phase phase = Phase::none;
  std::uint32_t turn = 0;  ///< Of a sampled search.
  std::int64_t steps = 0;  ///< That the search has still to take, before the script goes on.

  auto operator<=>(const Position&) const = default;
};

/// The runs of a job on one device.
struct Errand {
  const Job& job;
  std::span<const RunId> runs;
  const Listener& listener;
  std::unique_ptr<SwarmBatch> swarms = {};      ///< If the job searches.
  std::unique_ptr<DescentBatch> descents = {};  ///< If it descends.
  std::vector<RunResult> results = {};
  std::int64_t reported = 0;
  Position position = {};
  /// The script's own state for a run. It sets this, and pauses once, so that a saved state can be loaded.
  std::function<void(std::size_t run, Archive&)> persist = {};

  void report(std::int64_t evaluations) {
    reported += evaluations;
    if (listener.advanced && evaluations > 0) listener.advanced(job, evaluations);
  }
};

}  // namespace swarmfit
