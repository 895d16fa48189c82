#pragma once

#include <chrono>

#include "kernels/scripts/batches.hpp"
#include "kernels/scripts/script.hpp"

namespace swarmfit {

/// Where the run was last saved; the phase is none if it starts afresh.
Position saved_position(const Job& job, RunId id, const Listener& listener);

bool is_stopping(const Listener& listener);

/// Works on an errand, and loads and saves its runs. They must all have the same saved position.
class Shift {
 public:
  enum class State { working, finished, stopped };

  /// The errand has its batches.
  explicit Shift(Errand& errand);

  /// Waits for what was queued last, and queues more. Only while it is working.
  void resume();
  /// Adds to the time of each run.
  void charge(double seconds);
  /// Saves the runs if that is due and they can be saved here, and stops if asked to.
  void keep();
  /// Gives the listener the finished runs.
  void deliver();

  [[nodiscard]] State state() const { return state_; }

 private:
  void persist(std::size_t run, Archive& archive);

  Errand& errand_;
  Script script_;
  State state_ = State::working;
  std::vector<double> earlier_seconds_;
  double seconds_ = 0;
  std::chrono::steady_clock::time_point saved_ = std::chrono::steady_clock::now();
};

}  // namespace swarmfit
