// Compiled once for each instruction set. It must emit no function that another file could share, such as
// one of a standard container: the linker might then run AVX-512 code on any processor.
#include "kernels/algorithms/table.hpp"
#include "kernels/cpu/network_loops.hpp"
#include "kernels/cpu/stage_loops.hpp"
#include "kernels/descent/ops.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

namespace f64 {
extern const FunctionCode kFunctionCode;
}

constexpr auto kPrograms = cpu_programs(Algorithms{});

extern constinit const InstructionSet kInstructionSet{
    kLanes == 16  ? "avx512"
    : kLanes == 8 ? "avx2"
                  : "portable",
    kLanes,
    kTileRows,
    kPrograms,
    score_block,
    predict_block,
    fill_random,
    [](const DescentPlan& plan, const Slot& slot, Op op, Share share) { apply_op(plan, slot, op, share); },
    multiply_as<double, true>,
    multiply_pairs,
    widen,
    f64::kFunctionCode};

}  // namespace swarmfit::SWARMFIT_BACKEND
