#pragma once

#include <chrono>
#include <memory>

#include "swarmfit/study.hpp"

namespace spdlog {
class logger;
}

namespace swarmfit::cli {

/// Standard error: log lines, and on a terminal a progress line that is redrawn in place.
class Console {
 public:
  Console();
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  void note(const std::string& text);
  void error(const std::string& text);
  void clear_progress();
  Observer observer();

 private:
  using Clock = std::chrono::steady_clock;

  void progress(double share);

  bool terminal_;
  bool drawn_ = false;
  std::shared_ptr<spdlog::logger> log_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point shown_ = started_;
  /// Where the pace is measured from.
  Clock::time_point paced_from_;
  double paced_share_ = 0;
};

}  // namespace swarmfit::cli
