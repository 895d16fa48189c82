#include "src/study/table_problem.hpp"

#include <cmath>
#include <utility>

#include "src/data/noise.hpp"
#include "src/model/scores.hpp"

namespace swarmfit {
namespace {

constexpr int kSampledRows = 500;

/// The nearest float that is not past `bound`, coming from `inside`.
float rounded_inward(double bound, double inside) {
  const auto nearest = static_cast<float>(bound);
  const bool past = inside > bound ? nearest < bound : nearest > bound;
  return past ? std::nextafter(nearest, static_cast<float>(inside)) : nearest;
}

Scaling output_scaling(const TableSettings& problem, std::span<const int> rows) {
  if (problem.start) return problem.start->output_scaling;
  const Dataset& data = problem.data;
  const std::size_t outputs = data.schema.outputs();
  if (data.values.empty()) return Scaling::fit(Scale::none, {}, outputs, {});
  if (problem.target_scale || problem.output != Activation::logsig)
    return Scaling::fit(problem.target_scale.value_or(problem.scale), rows_of(data.values), outputs, rows);
  // Into [0.1, 0.9], since a logsig never reaches 0 or 1.
  Scaling scaling = Scaling::fit(Scale::minmax, rows_of(data.values), outputs, rows);
  for (std::size_t k = 0; k < outputs; ++k) {
    scaling.spread[k] /= 0.4;
    scaling.centre[k] -= scaling.spread[k] / 2;
  }
  return scaling;
}

ProblemLabel label_of(const TableSettings& problem) {
  const Schema& schema = problem.data.schema;
  return {problem.name,
          problem.origin,
          problem.source,
          problem.split.folds,
          {},
          schema.classes,
          column_names(schema, schema.targets)};
}

}  // namespace

TableProblem::TableProblem(TableSettings settings, std::uint32_t seed)
    : Problem(label_of(settings)),
      settings_(std::move(settings)),
      seed_(seed),
      for_engines_{
          .network = Network(settings_.widths, settings_.hidden, settings_.output, settings_.loss,
                             settings_.class_weights.any()),
          .lower = rounded_inward(settings_.lower, settings_.upper),
          .upper = rounded_inward(settings_.upper, settings_.lower),
          .most_rows = 0,
          .shared_rows = !settings_.split.holds_out() && settings_.noise == 0,
          .training_set = [this](RunId id, int tile_rows) { return packed(id, &Split::train, tile_rows); },
          .validation_set = [this](RunId id,
                                   int tile_rows) { return packed(id, &Split::validation, tile_rows); },
          .l2 = static_cast<float>(settings_.l2),
          .target_accuracy = settings_.target_accuracy,
          .start = settings_.start ? settings_.start->weights : std::vector<float>{}} {
  // The last fold is a smallest, but a class that is short of rows may then spare fewer for validation.
  const int folds = settings_.split.folds;
  for (int fold = settings_.split.validation > 0 ? 1 : folds; fold <= folds; ++fold) {
    const Split rows = split({1, static_cast<std::uint32_t>(fold)});
    for_engines_.most_rows = std::max(for_engines_.most_rows, static_cast<int>(rows.train.size()));
    for_engines_.most_validation_rows =
        std::max(for_engines_.most_validation_rows, static_cast<int>(rows.validation.size()));
  }
}

Provenance TableProblem::provenance(RunId id) const {
  if (settings_.start && settings_.start->provenance) return *settings_.start->provenance;
  return {{}, seed_, id, settings_.split};
}

Split TableProblem::split(RunId id) const {
  Provenance rows = provenance(id);
  rows.split.validation = settings_.split.validation;
  return split_rows(settings_.data, rows.split, rows.seed, rows.id);
}

Model TableProblem::fitted(const std::vector<int>& rows) const {
  const Dataset& data = settings_.data;
  if (settings_.start) {
    Model trained = *settings_.start;
    trained.schema = data.schema;
    return trained;
  }
  std::vector<Input> inputs = fit_inputs(data, rows);
  const std::size_t used = inputs.size();
  inputs.resize(settings_.widths.front(), {0, Input::kMissing});
  Scaling scaling = Scaling::fit(settings_.scale, coded_rows(inputs, data), inputs.size(), rows);
  for (std::size_t k = 0; k < inputs.size(); ++k) {
    // A rare category would otherwise be blown up.
    if (settings_.scale == Scale::standard && inputs[k].category != Input::kValue && scaling.spread[k] > 0)
      scaling.spread[k] = 1;
    if (k >= used) scaling.spread[k] = 0;
  }
  return {data.schema,
          settings_.widths,
          settings_.hidden,
          settings_.output,
          scaling,
          output_scaling(settings_, rows),
          {},
          inputs};
}

Model TableProblem::model(const Split& split, std::vector<float> weights) const {
  std::unique_lock lock(last_fit_mutex_);
  std::shared_ptr<const Fit> fit = last_fit_;
  lock.unlock();
  if (!fit || fit->rows != split.train) {
    fit = std::make_shared<const Fit>(Fit{split.train, fitted(split.train)});
    lock.lock();
    last_fit_ = fit;
    lock.unlock();
  }
  Model trained = fit->model;
  trained.weights = std::move(weights);
  return trained;
}

void TableProblem::score(const Job& job, RunRecord& record) const {
  Split rows = split(record.result.id);
  const Model trained = model(rows, record.result.point);
  if (job.joins_validation())
    std::ranges::copy(std::exchange(rows.validation, {}), std::back_inserter(rows.train));
  // The first run is not chosen for how it did, so its predictions are a fair picture.
  const int sampled = record.result.id.run == 1 ? kSampledRows : 0;
  record.train = score_model(trained, settings_.data, rows.train, rows.test.empty() ? sampled : 0);
  record.test = score_model(trained, settings_.data, rows.test, sampled);
  record.validation = score_model(trained, settings_.data, rows.validation);
}

bool TableProblem::has_unreachable_targets() const {
  const Dataset& data = settings_.data;
  if (settings_.output == Activation::linear || data.values.empty()) return false;
  const std::vector<int> rows = split({}).train;
  const SampleTable targets = scaled_rows(output_scaling(settings_, rows), rows_of(data.values), rows, 1);
  for (int row = 0; row < targets.rows(); ++row) {
    const std::span values(targets.row_start(row), data.schema.outputs());
    if (std::ranges::min(values) < 0 || std::ranges::max(values) > 1) return true;
  }
  return false;
}

SampleTable TableProblem::packed_targets(const Scaling& scaling, const Split& parts,
                                         std::span<const int> rows, int tile_rows) const {
  const Dataset& data = settings_.data;
  const std::ptrdiff_t outputs = settings_.widths.back();
  const std::vector<double> weights = settings_.class_weights.any()
                                          ? settings_.class_weights.fitted(data, parts.train)
                                          : std::vector<double>{};
  SampleTable targets(static_cast<int>(rows.size()), for_engines_.network.target_columns(), tile_rows);
  for (int i = 0; i < targets.rows(); ++i) {
    float* to = targets.row_start(i);
    if (data.values.empty()) to[std::ptrdiff_t{tile_rows} * data.labels[rows[i]]] = 1;
    for (std::ptrdiff_t k = 0; k < outputs && !data.values.empty(); ++k)
      to[tile_rows * k] = scaling.apply(k, data.values[rows[i] * outputs + k]);
    if (!weights.empty()) to[tile_rows * outputs] = static_cast<float>(weights[data.labels[rows[i]]]);
  }
  return targets;
}

TrainingSet TableProblem::packed(RunId id, std::vector<int> Split::* part, int tile_rows) const {
  const Dataset& data = settings_.data;
  const Split parts = split(id);
  const std::vector<int>& rows = parts.*part;
  const Model untrained = model(parts, {});
  SampleTable inputs =
      scaled_rows(untrained.input_scaling, coded_rows(untrained.inputs, data), rows, tile_rows);
  if (settings_.noise > 0) {
    const std::vector<double>& unit = untrained.input_scaling.spread;
    std::vector<double> deviations =
        Scaling::fit(Scale::standard, coded_rows(untrained.inputs, data), unit.size(), parts.train).spread;
    for (std::size_t k = 0; k < unit.size(); ++k)
      deviations[k] *=
          unit[k] == 0 || untrained.inputs[k].category != Input::kValue ? 0 : settings_.noise / unit[k];
    add_noise(inputs, tile_rows, rows, deviations, seed_, id);
  }
  return {std::move(inputs), packed_targets(untrained.output_scaling, parts, rows, tile_rows)};
}

}  // namespace swarmfit
