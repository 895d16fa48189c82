#include "kernels/cpu/cpu_function.hpp"

#include "kernels/cpu/share_work.hpp"

namespace swarmfit {

void FunctionObjective::score(const double* points, int stride, int count, double* losses) {
  constexpr double kNanosecondsPerWork = 0.01;
  constexpr int kGroup = FunctionCode::kMostLanes;
  share_work(crew_, ceil_div(count, kGroup), kNanosecondsPerWork * kGroup * work_, [&](int begin, int end) {
    thread_local AlignedVector<double> scratch;
    scratch.resize(std::max(scratch.size(), std::size_t{kGroup} * (function_.dim + function_.most_rows)));
    const int first = begin * kGroup;
    code_.score(function_, points + std::ptrdiff_t{first} * stride, stride,
                std::min(end * kGroup, count) - first, losses + first, scratch.data());
  });
}

}  // namespace swarmfit
