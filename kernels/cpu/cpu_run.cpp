#include "kernels/cpu/cpu_run.hpp"

#include "kernels/cpu/share_work.hpp"

namespace swarmfit {

Search padded_for_cpu(Search search) {
  search.stride = round_up(search.dim, kCpuRowPadding);
  return search;
}

CpuRun::CpuRun(const InstructionSet& code, int algorithm, const Search& search, RunId id, const void* bounds,
               Objective& objective, Crew& crew)
    : program_(code.program(algorithm, search)),
      search_(search),
      objective_(objective),
      crew_(crew),
      proposals_(static_cast<std::size_t>(search.population) * search.stride * search.real_bytes),
      state_(program_.state_bytes(search)),
      curve_(search.curve_points),
      memory_{id, bounds, proposals_.data(), state_.data(), curve_.data()} {}

void CpuRun::step() {
  // A function's value stays exact, as on a GPU.
  [[maybe_unused]] const FlushDenormals flush(search_.real_bytes == sizeof(float));
  for (const CpuStage& stage : progress().evaluations == 0 ? program_.opening : program_.iteration) {
    if (finished() && !stage.info.of_driver) return;
    if (is_needed(stage.info.need, search_)) apply(stage);
  }
}

void CpuRun::rescore() {
  [[maybe_unused]] const FlushDenormals flush;
  for (const CpuStage& stage : program_.rescoring) {
    if (is_needed(stage.info.need, search_)) apply(stage);
  }
}

void CpuRun::offer(Pick* picks, float* points) {
  memory_.picks = picks;
  memory_.picked = points;
  apply(program_.exchange.front());
}

void CpuRun::adopt(const Pick* picks, const float* points) {
  memory_.picks = const_cast<Pick*>(picks);
  memory_.picked = const_cast<float*>(points);
  apply(program_.exchange.back());
}

void CpuRun::persist(Archive& archive) {
  archive.block(state_.data(), state_.size());
  archive.block(proposals_.data(), proposals_.size());
  archive.block(curve_.data(), progress().curve_size);
}

void CpuRun::apply(const CpuStage& stage) {
  constexpr double kNanosecondsPerCell = 0.4;
  if (stage.info.kind == StageKind::score) {
    const int count = admitted(search_, progress_of(memory_.state));
    if (count > 0)
      objective_.score_batch(
          proposals_.data(), search_.stride, count,
          best_of<std::byte>(memory_.state) + std::ptrdiff_t{search_.stride} * search_.real_bytes);
  } else if (stage.info.kind == StageKind::grade) {
    if (awaits_grade(progress()))
      note_grade(search_, progress_of(memory_.state), objective_.error_rate(best_of<float>(memory_.state)));
  } else if (const int extent = stage.extent(search_, memory_); extent > 0) {
    const int cells = stage.info.kind == StageKind::columns ? 1 : search_.dim;
    share_work(crew_, extent, cells * kNanosecondsPerCell,
               [&](int begin, int end) { stage.apply(search_, memory_, begin, end); });
  }
}

}  // namespace swarmfit
