#include "kernels/cuda/batch.hpp"

#include "kernels/cuda/block.hpp"

namespace swarmfit {

GpuBatch::GpuBatch(Device& device, Stream& stream, const Job& job, std::span<const RunId> runs, int slots)
    : Tenant(device, stream),
      job_(job),
      program_((job.function != nullptr ? device.kernels().functions.programs
                                        : device.kernels().programs)[job.algorithm]),
      layout_(job),
      ids_(runs) {
  const Search& search = layout_.search;
  batch_ = {.search = search,
            .runs = uploaded(job.function != nullptr ? upload_function() : upload_network(slots)),
            .bounds = uploaded(job.bounds(search.stride)),
            .proposals = zeroed<std::byte>(slots * layout_.proposal_bytes),
            .states = zeroed<std::byte>(slots * layout_.state_bytes),
            .state_bytes = static_cast<std::ptrdiff_t>(layout_.state_bytes),
            .curves = zeroed<CurvePoint>(runs.size() * search.curve_points),
            .picks = zeroed<Pick>(runs.size() * search.picks),
            .picked = zeroed<float>(runs.size() * search.picks * search.dim)};
  gathered_ = allocate<std::byte>(runs.size() * state_head_bytes(search));
}

std::vector<RunInfo> GpuBatch::upload_function() {
  function_ = job_.function->view();
  function_.components = uploaded(job_.function->components);
  function_.terms = uploaded(job_.function->terms);
  function_.numbers = uploaded(job_.function->numbers);
  std::vector<RunInfo> infos(ids_.size());
  for (std::size_t k = 0; k < ids_.size(); ++k) infos[k].id = ids_[k];
  return infos;
}

std::vector<RunInfo> GpuBatch::upload_network(int slots) {
  const NetworkProblem& problem = *job_.problem;
  network_ = problem.network.scoring_view();
  grading_ = problem.network.grading_view();
  network_.layers = grading_.layers = uploaded(problem.network.layers());
  const std::size_t rows =
      static_cast<std::size_t>(layout_.padded_rows) * (job_.searches_shared_rows() ? 1 : slots);
  auto* inputs = zeroed<float>(rows * network_.inputs);
  auto* targets = zeroed<float>(rows * network_.target_columns);
  tables_ = {inputs, targets, layout_.padded_rows, job_.searches_shared_rows()};

  const auto append = [&](float*& to, const SampleTable& table) {
    stream_.upload(to, table.values().data(), table.values().size() * sizeof(float));
    to += table.values().size();
  };
  std::vector<RunInfo> infos;
  int run_rows = job_.sample;
  for (const RunId id : ids_) {
    if (job_.sample == 0 && (infos.empty() || !problem.shared_rows)) {
      const TrainingSet set = problem.training_set(id, layout_.padded_rows);
      append(inputs, set.inputs);
      append(targets, set.targets);
      run_rows = set.inputs.rows();
    }
    infos.push_back({id, run_rows, 1 / problem.network.loss_divisor(run_rows)});
  }
  return infos;
}

AlignedVector<std::byte> GpuBatch::download_states(std::size_t bytes) {
  AlignedVector<std::byte> states(ids_.size() * bytes);
  stream_.gather(gathered_, batch_.states, bytes, layout_.state_bytes, runs());
  stream_.download(states.data(), gathered_, states.size());
  return states;
}

int GpuBatch::burst(std::int64_t /*left*/) const {
  return steps_per_burst(job_, runs(), device_.properties());
}

void GpuBatch::launch_stage(const GpuStage& stage) {
  launch(stage.kernel, stage_shape(stage.info, batch_.search, runs(), device_.properties()), batch_);
}

void GpuBatch::enqueue(const std::vector<GpuStage>& stages) {
  for (const GpuStage& stage : stages) {
    if (!is_needed(stage.info.need, batch_.search)) continue;
    if (stage.kernel != nullptr) {
      launch_stage(stage);
    } else {
      // Only one agent or all of them lie evenly spaced across the runs.
      score(stage.info.most_rows == 1 ? 1 : batch_.search.population, stage.info.kind == StageKind::grade);
    }
  }
}

void GpuBatch::draw_sample(const TableView* tables, std::uint32_t turn) {
  launch(
      device_.kernels().draw_sample,
      spread(std::int64_t{job_.sample} * block::kWarp, runs(), device_.properties()),
      SampleArguments{batch_, tables, DescentTable::sample_layout(job_), const_cast<float*>(tables_.inputs),
                      const_cast<float*>(tables_.targets), tables_.column_stride, turn});
}

void GpuBatch::persist(std::size_t run, Archive& archive) {
  loaded_ = loaded_ || archive.loading();
  persist_block(archive, batch_.states, layout_.state_bytes, run);
  persist_block(archive, static_cast<std::byte*>(batch_.proposals), layout_.proposal_bytes, run);
  persist_block(archive, batch_.curves, batch_.search.curve_points, run);
}

Picks GpuBatch::offer() {
  Picks picks(batch_.search, ids_.size());
  launch_stage(program_.exchange.front());
  download(picks.entries, batch_.picks);
  download(picks.points, batch_.picked);
  return picks;
}

void GpuBatch::adopt(const Picks& picks) {
  upload(batch_.picks, picks.entries);
  upload(batch_.picked, picks.points);
  launch_stage(program_.exchange.back());
}

std::vector<Progress> GpuBatch::progress() {
  AlignedVector<std::byte> states = download_states(sizeof(Progress));
  const Progress* first = &progress_of(states.data());
  return {first, first + runs()};
}

std::vector<RunResult> GpuBatch::results() {
  const std::size_t head = state_head_bytes(batch_.search);
  const std::size_t points = batch_.search.curve_points;
  AlignedVector<std::byte> states = download_states(head);
  std::vector<CurvePoint> curves(ids_.size() * points);
  stream_.download(curves.data(), batch_.curves, curves.size() * sizeof(CurvePoint));
  std::vector<RunResult> results;
  results.reserve(ids_.size());
  for (std::size_t k = 0; k < ids_.size(); ++k) {
    results.push_back(
        read_result(batch_.search, {ids_[k], nullptr, nullptr, &states[k * head], &curves[k * points]}));
  }
  return results;
}

std::vector<Snapshot> GpuBatch::snapshots() {
  const std::size_t head = state_head_bytes(batch_.search);
  AlignedVector<std::byte> states = download_states(head);
  AlignedVector<std::byte> proposals(layout_.proposal_bytes);
  std::vector<Snapshot> snapshots;
  for (std::size_t k = 0; k < ids_.size(); ++k) {
    stream_.download(proposals.data(), static_cast<std::byte*>(batch_.proposals) + k * proposals.size(),
                     layout_.proposal_bytes);
    snapshots.push_back(
        read_snapshot(batch_.search, {ids_[k], nullptr, proposals.data(), &states[k * head], nullptr}));
  }
  return snapshots;
}

}  // namespace swarmfit
