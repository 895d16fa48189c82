#include "src/timing/sweep.hpp"

#include <set>

#include "src/study/keys.hpp"
#include "src/support/machine.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

constexpr const char* kOrigin = "--sweep";
constexpr int kMostValue = 1 << 30;

using enum StudyKey::Place;

struct Axis {
  int least;
  StudyKey::Place needs;
  int (*of)(const Plan&);
};

constexpr Choice<Axis> kAxes[] = {
    {"agents", {kSmallestPopulation, top, [](const Plan& plan) { return plan.methods.front().agents; }}},
    {"runs", {1, top, [](const Plan& plan) { return plan.runs; }}},
    {"rows",
     {8, table, [](const Plan& plan) { return static_cast<int>(plan.tables.front().settings().data.rows); }}},
    {"dim", {2, function, [](const Plan& plan) { return plan.jobs.front().search.dim; }}},
    {"width", {1, table, [](const Plan& plan) { return plan.tables.front().settings().widths[1]; }}}};

/// Evenly spaced rows, each repeated as often as it takes.
template <class T>
void resample(std::vector<T>& cells, std::size_t from, std::size_t to) {
  const std::size_t columns = cells.size() / from;
  std::vector<T> rows(to * columns);
  for (std::size_t row = 0; row < to; ++row)
    std::copy_n(cells.data() + row * from / to * columns, columns, rows.data() + row * columns);
  cells = std::move(rows);
}

void resample(Dataset& data, int rows) {
  const auto columns = static_cast<double>(data.schema.features.size() + data.schema.outputs());
  if (2.0 * sizeof(double) * columns * rows > usable_memory()) {
    throw InputError(std::string(kOrigin) + ": " + std::to_string(rows) +
                     " rows do not fit in memory; sweep over fewer");
  }
  resample(data.inputs, data.rows, rows);
  resample(data.labels, data.rows, rows);
  resample(data.values, data.rows, rows);
  data.rows = rows;
}

}  // namespace

Sweep::Sweep(const Study& study, const std::string& text) : study_(study) {
  if (text.empty()) {
    values_ = {0};
    return;
  }
  const std::size_t equals = std::min(text.find('='), text.size());
  const std::vector<std::string> given = split_list(text.substr(std::min(equals + 1, text.size())));
  const Section section{{{"sweep", {{text.substr(0, equals)}, kOrigin}}, {"values", {given, kOrigin}}},
                        kOrigin};
  const SectionReader reader(section, {"sweep", "values"});
  const Axis axis = reader.choice("sweep", kAxes);
  name_ = lower_case(reader.text("sweep"));
  const auto suits = [&](const Section& each) { return axis.needs == top || kind_of(each) == axis.needs; };
  if (!std::ranges::all_of(study.problems, suits))
    reader.refuse("sweep", "to vary " + name_ + ", every problem must be a " +
                               (axis.needs == table ? "table" : "function"));

  std::set<int> values;
  for (const double value : reader.numbers("values", axis.least, kMostValue, true))
    values.insert(static_cast<int>(value));
  if (given.empty()) {
    const int own = axis.of(Plan(study));
    for (const double factor : {1 / 16.0, 1 / 4.0, 1.0, 4.0, 16.0}) {
      values.insert(static_cast<int>(std::clamp<double>(own * factor, axis.least, kMostValue)));
    }
  }
  values_.assign(values.begin(), values.end());
}

Plan Sweep::plan(int value) const {
  if (name_ == "rows") return Plan(study_, [value](Dataset& data) { resample(data, value); });
  Study study = study_;
  if (name_ == "width") {
    for (Section& problem : study.problems) {
      Setting& hidden = problem.settings["hidden"];
      hidden = {std::vector(std::max<std::size_t>(1, hidden.values.size()), std::to_string(value)), kOrigin};
    }
  } else if (!name_.empty()) {
    study.set(name_, std::to_string(value), kOrigin);
  }
  return Plan(study);
}

}  // namespace swarmfit
