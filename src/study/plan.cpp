#include "src/study/plan.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "kernels/cpu/crew.hpp"
#include "src/slurm/request.hpp"
#include "src/study/keys.hpp"
#include "src/study/suitability.hpp"
#include "src/study/sweeps.hpp"
#include "src/support/machine.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

constexpr int kMostRuns = 10'000'000;
constexpr int kMostThreads = 4096;
constexpr int kMostCurvePoints = 1'000'000;
constexpr double kLongestCheckpoint = 1e7;

constexpr Choice<bool> kProtocols[] = {{"none", false}, {"cec2017", true}};
constexpr int kOfficialRuns = 51;
constexpr int kOfficialEvaluationsPerDim = 10'000;

int usable_cores() { return std::min(Crew::available_cores(), allocated_cores().value_or(kMostThreads)); }

DeviceRequest read_device(const SectionReader& top) {
  DeviceRequest request{
      .engine = top.choice("engine", kGpuEngines),
      .threads = top.has("threads") ? top.whole("threads", 1, kMostThreads) : usable_cores(),
      .origin = top.origin(top.has("device") ? "device" : "engine")};
  constexpr std::string_view kNumbered = "cuda:";
  const std::string device = lower_case(top.text("device"));
  if (device.starts_with(kNumbered)) {
    const char* end = device.data() + device.size();
    const auto read = std::from_chars(device.data() + kNumbered.size(), end, request.ordinal.emplace());
    if (read.ec != std::errc{} || read.ptr != end || request.ordinal < 0) {
      top.refuse("device",
                 fmt::format("unknown device '{}'; GPUs are numbered cuda:0, cuda:1 and so on", device));
    }
    request.kind = DeviceRequest::Kind::cuda;
    return request;
  }
  using enum DeviceRequest::Kind;
  constexpr Choice<DeviceRequest::Kind> kKinds[] = {{"auto", automatic}, {"cpu", cpu}, {"cuda", cuda}};
  request.kind = top.choice("device", kKinds);
  // Naming an engine asks for a GPU, unless the CPU is asked for outright.
  if (request.kind == automatic && request.engine) request.kind = cuda;
  return request;
}

Job make_job(const Plan& plan, const Problem& problem, const Method& method) {
  Job job = problem.job(method, plan.seed, plan.curve_points);
  if (const std::string fault = unsuitability(job); !fault.empty())
    throw InputError(fmt::format("{}: {} on {} {}", method.origin, method.name, problem.label.name, fault));
  job.runs = all_runs(plan.runs, problem.label.folds);
  return job;
}

}  // namespace

void Plan::add_problems(const Section& section, const DataEditor& edit, std::optional<Dataset> loaded,
                        bool official) {
  const auto add = [&](const Problem& problem) {
    if (std::ranges::any_of(problems,
                            [&](const Problem* other) { return other->label.name == problem.label.name; }))
      throw InputError(fmt::format("{}: two problems are named '{}'; give each a 'name'", section.origin,
                                   problem.label.name));
    problems.push_back(&problem);
  };
  const std::vector<SweptProblem> sweep = sweep_problem(section);
  if (kind_of(section) == StudyKey::Place::function) {
    for (const auto& [one, suffix] : sweep) {
      for (FunctionSettings& settings : read_function_problems(one, official)) {
        settings.label.name += suffix;
        add(functions.emplace_back(std::move(settings)));
      }
    }
    return;
  }
  if (official)
    throw InputError(section.origin +
                     ": the protocol is for cec2017 functions; name those, or remove 'protocol'");
  if (loaded && sweep.size() > 1)
    throw InputError(section.origin +
                     ": a model is one network; give each of its keys one value, or compare them with 'run'");
  Dataset data = loaded ? *std::move(loaded) : read_problem_data(sweep.front().section);
  if (edit) edit(data);
  for (const SweptProblem& one : sweep) {
    TableSettings settings = read_table_problem(
        one.section, &one == &sweep.back() ? std::exchange(data, {}) : Dataset(data), seed, runs);
    settings.name += one.suffix;
    if (&one != &sweep.front()) settings.data.notes.clear();
    add(tables.emplace_back(std::move(settings), seed));
  }
}

Plan::Plan(const Study& study, const DataEditor& edit, std::optional<Dataset> loaded) {
  const SectionReader top(study.top, key_names(StudyKey::Place::top));
  seed = top.whole<std::uint32_t>("seed", 0, UINT32_MAX);
  const bool official = top.choice("protocol", kProtocols);
  if (official && top.has("curve_points"))
    top.refuse(
        "curve_points",
        "under the protocol, a curve has a point at each percent of the budget; remove 'curve_points'");
  runs = official && !top.has("runs") ? kOfficialRuns : top.whole("runs", 1, kMostRuns);
  device = read_device(top);
  if (top.has("checkpoint_seconds"))
    checkpoint_seconds = top.number("checkpoint_seconds", 0, kLongestCheckpoint);
  // A fault in it should show before the study is taken to a cluster.
  if (!study.slurm.settings.empty()) read_slurm_request(study.slurm);
  methods = sweep_methods(study, official ? kOfficialEvaluationsPerDim : 0);
  if (study.problems.empty())
    top.refuse("data", "there is no problem; add a [[problem]] table with data = \"iris\"");

  double total = 0;
  for (const Section& section : study.problems)
    add_problems(section, edit, std::exchange(loaded, {}), official);
  for (const Problem* problem : problems)
    total += 1.0 * runs * problem->label.folds * static_cast<double>(methods.size());
  if (total > kMostRuns) {
    top.refuse(
        "runs",
        fmt::format("the study has {} runs in all, and the limit is {}; lower 'runs' or split the study",
                    total, kMostRuns));
  }

  // By default, curves.csv stays near five million lines at most.
  sets_curve_points_ = top.has("curve_points");
  curve_points = sets_curve_points_ ? top.whole("curve_points", 2, kMostCurvePoints)
                                    : static_cast<int>(std::clamp(5e6 / total, 2.0, 500.0));
  make_jobs();
}

void Plan::make_jobs() {
  jobs.clear();
  for (const Problem* problem : problems) {
    for (const Method& method : methods) jobs.push_back(make_job(*this, *problem, method));
  }
}

void Plan::prefer_curve_points(int points) {
  if (!sets_curve_points_ && std::exchange(curve_points, points) != points) make_jobs();
}

void Plan::describe_problems(const Observer& observer) const {
  for (const Problem* problem : problems) {
    for (const std::string& text : problem->notes()) observer.say(text);
  }
}

}  // namespace swarmfit
