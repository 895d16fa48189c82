#pragma once

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace swarmfit {

/// Sets whether this thread flushes denormals, while it lives. Saturated units produce them, and x86 is slow
/// on them.
class FlushDenormals {
 public:
#ifdef __x86_64__
  explicit FlushDenormals(bool flush = true) { _mm_setcsr(flush ? before_ | kFlags : before_ & ~kFlags); }
  ~FlushDenormals() { _mm_setcsr(before_); }
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

  static bool active() { return (_mm_getcsr() & kFlags) != 0; }

 private:
  /// For results, and for operands.
  static constexpr unsigned kFlags = 0x8000 | 0x40;
  unsigned before_ = _mm_getcsr();
#else
  explicit FlushDenormals(bool /*flush*/ = true) {}

  static bool active() { return false; }
#endif
};

}  // namespace swarmfit
