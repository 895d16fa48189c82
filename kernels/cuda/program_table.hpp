#pragma once

#include <tuple>

#include "kernels/algorithms/table.hpp"
#include "kernels/core/exchange.hpp"
#include "kernels/core/rescoring.hpp"
#include "kernels/cuda/fused_kernel.hpp"

// `Entry<Body>::kernel()` makes a kernel of a body: a __global__ function, or its emulation.
namespace swarmfit::SWARMFIT_BACKEND {

template <class Owner>
struct StagesOf {
  using Type = Stages<Opening<Owner>, typename Owner::Iteration>;
};

template <>
struct StagesOf<Swarm> {
  using Type = Opening<Swarm>;
};

template <class Algorithm>
struct StagesOf<Exchange<Algorithm>> {
  using Type = typename Exchange<Algorithm>::Both;
};

template <class Algorithm>
struct StagesOf<Rescoring<Algorithm>> {
  using Type = typename Rescoring<Algorithm>::All;
};

template <class Wanted, class... Stage>
constexpr int place_of(List<Stage...> /*stages*/) {
  int place = 0;
  (void)((std::is_same_v<Wanted, Stage> || (++place, false)) || ...);
  return place;
}

template <int Place, class... Stage>
std::tuple_element_t<Place, std::tuple<Stage...>> stage_at(List<Stage...>);

/// nvcc cannot name a kernel after a pointer to a member, so a stage is named by its place.
template <class Owner, int Place>
struct NthStageKernel : StageKernel<decltype(stage_at<Place>(typename StagesOf<Owner>::Type{}))> {};

template <template <class> class Entry, class Stage>
GpuStage gpu_stage() {
  if constexpr (!HasBody<Stage>) {
    return {Stage::kInfo, nullptr};
  } else {
    using Owner = typename Stage::Owner;
    constexpr int kPlace = place_of<Stage>(typename StagesOf<Owner>::Type{});
    return {Stage::kInfo, Entry<NthStageKernel<Owner, kPlace>>::kernel()};
  }
}

template <template <class> class Entry, class... Stage>
std::vector<GpuStage> gpu_stages(List<Stage...> /*stages*/) {
  return {gpu_stage<Entry, Stage>()...};
}

template <template <class> class Entry, class Objective, class... Algorithm>
std::vector<GpuProgram> gpu_programs(List<Algorithm...> /*table*/) {
  return {GpuProgram{
      gpu_stages<Entry>(Opening<Algorithm>{}), gpu_stages<Entry>(typename Algorithm::Iteration{}),
      gpu_stages<Entry>(ExchangeStages<Algorithm>{}), gpu_stages<Entry>(RescoringStages<Algorithm>{}),
      Entry<FusedKernel<Algorithm, Objective>>::kernel()}...};
}

}  // namespace swarmfit::SWARMFIT_BACKEND
