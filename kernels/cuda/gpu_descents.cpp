#include "kernels/cuda/gpu_descents.hpp"

#include "kernels/cuda/descent_plan.hpp"
#include "kernels/cuda/tenant.hpp"

namespace swarmfit {
namespace {

class GpuDescents final : public DescentBatch, Tenant {
 public:
  GpuDescents(Device& device, Stream& stream, const Job& job, std::span<const RunId> runs)
      : Tenant(device, stream),
        job_(job),
        launch_(job, device.properties()),
        courses_(runs.size() * job.slots_per_run()),
        points_(courses_.size() * job.search.dim) {
    arguments_ = {.plan = launch_.layout.plan(),
                  .tables = uploaded(upload_tables(runs)),
                  .courses = zeroed<Course>(courses_.size()),
                  .workspaces = zeroed<float>(courses_.size() * launch_.layout.plan().workspace_floats),
                  .points = zeroed<float>(points_.size()),
                  .curves = zeroed<CurvePoint>(courses_.size() * job.search.curve_points),
                  .slots_per_run = job.slots_per_run(),
                  .ticks = launch_.ticks_per_burst(slots(), device.properties()),
                  .workspace_at = launch_.workspace_at};
    arguments_.plan.layers = uploaded(launch_.layout.layers());
    arguments_.plan.ops = uploaded(launch_.layout.ops());
    if (launch_.in_one_block) device.prepare(device.kernels().descent);
  }

  [[nodiscard]] const TableFacts& facts(std::size_t run) const override {
    return facts_[job_.problem->shared_rows ? 0 : run];
  }

  [[nodiscard]] const TableView* tables() const override { return arguments_.tables; }

  void start(std::span<const Attempt> attempts) override {
    for (std::size_t k = 0; k < attempts.size(); ++k) {
      courses_[k] = attempts[k].opening(courses_[k].carry);
      std::ranges::copy(attempts[k].point, &points_[k * job_.search.dim]);
    }
    upload(arguments_.courses, courses_);
    upload(arguments_.points, points_);
    ticks_done_ = 0;
  }

  void advance(bool briefly) override {
    constexpr int kFirstBurst = 4;
    DescentArguments arguments = arguments_;
    if (briefly) arguments.ticks = kFirstBurst;
    if (launch_.in_one_block)
      return launch(device_.kernels().descent, {slots(), 1, launch_.threads, launch_.shared_bytes},
                    arguments);
    if (!tick_) tick_ = stream_.record([this] { enqueue_tick(); });
    // Ticks after the last descent has stopped are wasted, so bursts grow with the work done.
    const int ticks =
        static_cast<int>(std::min<std::int64_t>(arguments.ticks, kFirstBurst + ticks_done_ / 4));
    for (int k = 0; k < ticks; ++k) tick_();
    ticks_done_ += ticks;
  }

  void read_ledgers(std::span<Attempt> attempts) override {
    download(courses_, arguments_.courses);
    for (std::size_t k = 0; k < attempts.size(); ++k) attempts[k].ledger = courses_[k].ledger;
  }

  void collect(std::span<Attempt> attempts) override {
    const bool drawn =
        std::ranges::any_of(attempts, [](const Attempt& each) { return each.ledger.curve_size > 0; });
    std::vector<CurvePoint> curves(drawn ? attempts.size() * job_.search.curve_points : 0);
    if (drawn) download(curves, arguments_.curves);
    download(points_, arguments_.points);
    for (std::size_t k = 0; k < attempts.size(); ++k) {
      std::copy_n(&points_[k * job_.search.dim], attempts[k].point.size(), attempts[k].point.begin());
      if (!drawn) continue;
      const CurvePoint* curve = &curves[k * job_.search.curve_points];
      attempts[k].curve.assign(curve, curve + attempts[k].ledger.curve_size);
    }
  }

  void persist(std::size_t run, Archive& archive) override {
    const std::size_t slots = job_.slots_per_run();
    persist_block(archive, arguments_.courses, slots, run);
    persist_block(archive, arguments_.workspaces, slots * arguments_.plan.workspace_floats, run);
    persist_block(archive, arguments_.points, slots * job_.search.dim, run);
    persist_block(archive, arguments_.curves, slots * job_.search.curve_points, run);
    // The next descent takes its carry from the host's copy.
    if (archive.loading())
      stream_.download(&courses_[run * slots], arguments_.courses + run * slots, slots * sizeof(Course));
  }

 private:
  [[nodiscard]] int slots() const { return static_cast<int>(courses_.size()); }

  std::vector<TableView> upload_tables(std::span<const RunId> runs) {
    const bool shared = job_.problem->shared_rows;
    const auto floats = static_cast<std::size_t>(DescentTable::bytes_for(*job_.problem)) / sizeof(float);
    float* tables = allocate<float>(floats * (shared ? 1 : runs.size()));
    std::vector<TableView> views;
    for (const RunId id : runs) {
      float* values = tables + (shared ? 0 : floats * views.size());
      if (views.empty() || !shared) {
        DescentTable table(job_, id);
        upload(values, table.values);
        facts_.push_back(std::move(table.facts));
      }
      views.push_back({id, values, facts_.back().rows, facts_.back().validation_rows});
    }
    return views;
  }

  void enqueue_tick() {
    DescentArguments arguments = arguments_;
    for (const Op& op : launch_.layout.ops()) {
      arguments.op = op;
      launch(device_.kernels().descent_stage, launch_.stage_shape(op, slots(), device_.properties()),
             arguments);
    }
  }

  const Job& job_;
  DescentLaunch launch_;
  AlignedVector<Course> courses_;
  std::vector<float> points_;
  std::vector<TableFacts> facts_;
  DescentArguments arguments_{};
  Replay tick_;
  std::int64_t ticks_done_ = 0;
};

}  // namespace

std::unique_ptr<DescentBatch> make_gpu_descents(Device& device, Stream& stream, const Job& job,
                                                std::span<const RunId> runs) {
  return std::make_unique<GpuDescents>(device, stream, job, runs);
}

}  // namespace swarmfit
