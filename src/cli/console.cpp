#include "src/cli/console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <cmath>

#include "src/cli/text_table.hpp"

namespace swarmfit::cli {
namespace {

constexpr const char* kClearLine = "\r\033[K";

}  // namespace

Console::Console()
    : terminal_(isatty(STDERR_FILENO) != 0),
      log_(std::make_shared<spdlog::logger>("swarmfit", std::make_shared<spdlog::sinks::stderr_sink_st>())) {
  log_->set_pattern(terminal_ ? "%v" : "%Y-%m-%d %T %v");
}

Console::~Console() { clear_progress(); }

void Console::clear_progress() {
  if (drawn_) std::fputs(kClearLine, stderr);
  drawn_ = false;
}

void Console::note(const std::string& text) {
  clear_progress();
  log_->info(text);
  // Work follows the last note, and loading the data says nothing of its pace.
  started_ = shown_ = Clock::now();
}

void Console::error(const std::string& text) {
  clear_progress();
  log_->set_pattern("error: %v");
  log_->error(text);
}

void Console::progress(double share) {
  using namespace std::chrono_literals;
  constexpr int kBarWidth = 24;
  const Clock::time_point now = Clock::now();
  // Runs that go on from checkpoints report all their earlier work at first.
  if (paced_from_ < started_ || now - started_ < 50ms) {
    paced_from_ = now;
    paced_share_ = share;
  }
  // A job's log gets a line every few seconds at first, and ever fewer later.
  const Clock::duration pause =
      terminal_ ? 100ms : std::clamp<Clock::duration>((now - started_) / 4, 5s, 10min);
  if (now - shown_ < pause || share <= paced_share_) return;
  shown_ = now;
  const double left =
      std::chrono::duration<double>(now - paced_from_).count() * (1 - share) / (share - paced_share_);
  const std::string text = fmt::format("{:.0f}% done, {} left", std::floor(100 * share), duration_text(left));
  if (!terminal_) return log_->info(text);
  const std::string bar(static_cast<std::size_t>(share * kBarWidth), '#');
  fmt::print(stderr, "{}[{:<{}}] {}", kClearLine, bar, kBarWidth, text);
  drawn_ = true;
}

Observer Console::observer() {
  return {[this](const std::string& text) { note(text); }, [this](double share) { progress(share); }};
}

}  // namespace swarmfit::cli
