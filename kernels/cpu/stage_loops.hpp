#pragma once

#include <array>

#include "kernels/core/exchange.hpp"
#include "kernels/core/rescoring.hpp"
#include "kernels/cpu/instruction_set.hpp"

// What a stage becomes on the CPU: a vector loop over a range of rows.
namespace swarmfit::SWARMFIT_BACKEND {

template <class Stage>
int stage_extent(const Search& search, const RunMemory& memory) {
  return Stage::extent(Stage::view(search, memory));
}

template <class Stage>
SWARMFIT_FN void sweep_rows(const typename Stage::Owner& owner, int begin, int end) {
  const int dim = owner.search.dim;
  CellDraws draws(owner.stream(Scope::cell, 0), draws_end(dim, end));
  for (int row = begin; row < end; ++row) {
    const auto cell = [&](int column) { return Cell{row, column, draw_position(dim, row, column), draws}; };
    if constexpr (Stage::kKind == StageKind::cells) {
      for (int column = 0; column < dim; column += kLanes) Stage::body(owner, cell(column));
    } else {
      constexpr int kPacks = kSumLanes / kLanes;
      LaneSummary lanes[kPacks];
      for (int column = 0; column < dim; column += kLanes) {
        lanes[column / kLanes % kPacks].add(cell(column), dim, Stage::body(owner, cell(column)));
      }
      const auto fold = [&](Pack LaneSummary::* part, auto combine) {
        Pack packs[kPacks];
        for (int k = 0; k < kPacks; ++k) packs[k] = lanes[k].*part;
        return fold_lanes(packs, combine);
      };
      Stage::summarise(owner, row,
                       {fold(&LaneSummary::sum, Add{}), fold(&LaneSummary::least, Least{}),
                        fold(&LaneSummary::most, Most{})});
    }
  }
}

template <class Stage>
void apply_stage(const Search& search, const RunMemory& memory, int begin, int end) {
  const auto owner = Stage::view(search, memory);
  if constexpr (Stage::kKind == StageKind::run) {
    Stage::body(owner, Team{});
  } else if constexpr (Stage::kKind == StageKind::columns) {
    for (int column = begin; column < end; ++column) Stage::body(owner, column);
  } else {
    sweep_rows<Stage>(owner, begin, end);
  }
}

template <class Stage>
constexpr CpuStage cpu_stage() {
  if constexpr (!HasBody<Stage>) {
    return {Stage::kInfo, nullptr, nullptr};
  } else {
    return {Stage::kInfo, stage_extent<Stage>, apply_stage<Stage>};
  }
}

template <class Stages>
inline constexpr int kCpuStages = 0;

template <class... Stage>
inline constexpr std::array<CpuStage, sizeof...(Stage)> kCpuStages<List<Stage...>> = {cpu_stage<Stage>()...};

template <class Algorithm>
std::size_t state_bytes_of(const Search& search) {
  // Laying a state out only works out addresses.
  static Progress origin;
  return Algorithm{Swarm{search, {{}, &origin, &origin, reinterpret_cast<std::byte*>(&origin), nullptr}}}
      .state_bytes;
}

template <class... Algorithm>
constexpr auto cpu_programs(List<Algorithm...> /*table*/) {
  return std::array{CpuProgram{kCpuStages<Opening<Algorithm>>, kCpuStages<typename Algorithm::Iteration>,
                               kCpuStages<ExchangeStages<Algorithm>>, kCpuStages<RescoringStages<Algorithm>>,
                               state_bytes_of<Algorithm>}...};
}

}  // namespace swarmfit::SWARMFIT_BACKEND
