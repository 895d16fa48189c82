#pragma once

#include "kernels/cuda/device.hpp"
#include "kernels/scripts/batches.hpp"

namespace swarmfit {

std::unique_ptr<DescentBatch> make_gpu_descents(Device& device, Stream& stream, const Job& job,
                                                std::span<const RunId> runs);

}  // namespace swarmfit
