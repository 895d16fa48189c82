#pragma once

#include <coroutine>
#include <utility>

namespace swarmfit {

/// Lets the engine turn to other batches, while a device works on what this one has queued.
inline constexpr std::suspend_always kPause;

/// A coroutine that drives a batch of runs. It may await kPause, or another Script.
class [[nodiscard]] Script {
 public:
  struct promise_type {  // NOLINT(readability-identifier-naming): the language's name
    Script* inner = nullptr;

    Script get_return_object() { return Script(Handle::from_promise(*this)); }
    static std::suspend_always initial_suspend() { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    static void return_void() {}
    static void unhandled_exception() { throw; }
  };
  using Handle = std::coroutine_handle<promise_type>;

  Script(Script&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Script& operator=(Script&&) = delete;
  ~Script() {
    if (handle_) handle_.destroy();
  }

  /// Goes on to the next pause. False once the script has ended.
  bool resume() {
    Script*& inner = handle_.promise().inner;
    while (inner == nullptr || !inner->resume()) {
      inner = nullptr;
      handle_.resume();
      if (inner == nullptr) return !handle_.done();
    }
    return true;
  }

  static bool await_ready() { return false; }
  void await_suspend(Handle outer) { outer.promise().inner = this; }
  static void await_resume() {}

 private:
  explicit Script(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace swarmfit
