// The float64 counterpart of vector_code.cpp, under the same rule.
#define SWARMFIT_FLOAT64

#include "kernels/algorithms/table.hpp"
#include "kernels/cpu/stage_loops.hpp"
#include "kernels/cpu/transpose.hpp"
#include "kernels/functions/evaluate.hpp"

namespace swarmfit::SWARMFIT_BACKEND {
namespace {

void score_points(const FunctionView& function, const double* points, int stride, int count, double* values,
                  double* scratch) {
  auto* packs = reinterpret_cast<Pack*>(scratch);
  for (int first = 0; first < count; first += kLanes) {
    // Spare lanes repeat the last point.
    const double* rows[kLanes];
    for (int lane = 0; lane < kLanes; ++lane)
      rows[lane] = points + offset(min(first + lane, count - 1), stride);
    transpose_into(packs, rows, function.dim);
    const Pack found = function_value(function, packs, packs + function.dim);
    hn::SafeCopyN(min(kLanes, count - first), RealTag{}, reinterpret_cast<const double*>(&found),
                  values + first);
  }
}

}  // namespace

constexpr auto kPrograms = cpu_programs(Algorithms{});

extern constinit const FunctionCode kFunctionCode{kPrograms, score_points};

}  // namespace swarmfit::SWARMFIT_BACKEND
