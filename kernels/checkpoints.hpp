#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <vector>

#include "kernels/core/search.hpp"

namespace swarmfit {

struct Job;

/// All that an unfinished run needs to go on, on the same kind of engine and in any company.
struct RunState {
  RunId id;
  std::vector<std::byte> bytes;
};

/// Keeps the states of unfinished runs. An engine may call it from several threads at once.
class Checkpoints {
 public:
  virtual ~Checkpoints() = default;

  /// Whether runs that have worked this long since they began or were saved should be saved now.
  [[nodiscard]] virtual bool due(double seconds) const = 0;
  /// Once this is true, every run under way is saved at its next pause, and the engine throws Stopped.
  [[nodiscard]] virtual bool stopping() const = 0;
  virtual void save(const Job& job, std::span<const RunState> states) = 0;
  /// The bytes last saved, or none.
  virtual std::vector<std::byte> load(const Job& job, RunId id) = 0;
};

struct Stopped : std::runtime_error {
  Stopped() : std::runtime_error("stopped, with the work so far saved") {}
};

}  // namespace swarmfit
