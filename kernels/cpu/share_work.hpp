#pragma once

#include <algorithm>

#include "kernels/core/product.hpp"
#include "kernels/cpu/crew.hpp"
#include "kernels/cpu/denormals.hpp"

namespace swarmfit {

/// Calls `body(begin, end)` on ranges that cover 0 .. count - 1: on one range, or on several threads if
/// some are idle and the work repays the hand-over. They treat denormals as the caller does.
template <class Body>
void share_work(Crew& crew, int count, double nanoseconds_each, Body body) {
  constexpr double kSmallestPiece = 8000;
  constexpr int kMostPiecesPerThread = 32;
  const double worth = count * nanoseconds_each / kSmallestPiece;
  const auto pieces =
      static_cast<int>(std::min<double>({worth, 1.0 * count, 1.0 * kMostPiecesPerThread * crew.threads()}));
  if (pieces < 2 || !crew.has_idle_thread()) return body(0, count);
  crew.for_each(pieces, [&, flushing = FlushDenormals::active()](std::int64_t piece) {
    [[maybe_unused]] const FlushDenormals flush(flushing);
    body(static_cast<int>(piece * count / pieces), static_cast<int>((piece + 1) * count / pieces));
  });
}

/// The same for `body(share)`, with a piece for each thread at most.
template <class Body>
void share_evenly(Crew& crew, double multiply_adds, Body body) {
  constexpr double kSmallestPiece = 4e5;
  const auto pieces = static_cast<int>(std::min<double>(multiply_adds / kSmallestPiece, crew.threads()));
  if (pieces < 2 || !crew.has_idle_thread()) return body(Share{0, 1});
  crew.for_each(pieces, [&](std::int64_t piece) {
    [[maybe_unused]] const FlushDenormals flush;
    body(Share{static_cast<int>(piece), pieces});
  });
}

}  // namespace swarmfit
