#include "src/cli/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

namespace swarmfit::cli {
namespace {

constexpr int kSignals[] = {SIGINT, SIGTERM, SIGUSR1};
constexpr int kSignalStatus = 128;

std::atomic<bool> working = false;
std::atomic<int> first_signal = 0;
std::atomic<double> first_time = 0;

void on_signal(int number) {
  if (!working) _exit(kSignalStatus + number);
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const double now = static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  // Schedulers and `timeout` send a signal to the process and to its group, which is not impatience.
  if (double never = 0; first_time.compare_exchange_strong(never, now)) {
    first_signal = number;
  } else if (number == SIGINT && now - first_time >= 1) {
    _exit(kSignalStatus + number);
  }
}

}  // namespace

StopSignals::StopSignals() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : kSignals) sigaction(number, &action, nullptr);
}

StopSignals::~StopSignals() {
  // The echo of a signal must not cut its own message short.
  if (first_signal == 0) working = false;
}

Observer StopSignals::told(Observer observer) const {
  observer.stop = [] {
    if (!working) working = true;
    return first_signal != 0;
  };
  return observer;
}

int StopSignals::exit_status() { return kSignalStatus + first_signal; }

}  // namespace swarmfit::cli
