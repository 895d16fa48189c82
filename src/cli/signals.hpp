#pragma once

#include "swarmfit/study.hpp"

namespace swarmfit::cli {

/// While one of these lives, SIGINT, SIGTERM and SIGUSR1 ask the work to stop. Ctrl-C again, a second or more
/// later, ends the process at once.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  /// Until the observer is first asked whether to stop, there is no work to save, and a signal ends the
  /// process.
  [[nodiscard]] Observer told(Observer observer) const;

  /// 128 + the first signal.
  static int exit_status();
};

}  // namespace swarmfit::cli
