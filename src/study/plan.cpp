#include "src/study/plan.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "kernels/cpu/crew.hpp"
#include "src/study/keys.hpp"
#include "src/study/suitability.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

constexpr int kMostRuns = 10'000'000;
constexpr int kMostThreads = 4096;
constexpr int kMostCurvePoints = 1'000'000;

constexpr Choice<bool> kProtocols[] = {{"none", false}, {"cec2017", true}};
constexpr int kOfficialRuns = 51;
constexpr int kOfficialEvaluationsPerDim = 10'000;

DeviceRequest read_device(const SectionReader& top) {
  DeviceRequest request{
      .engine = top.choice("engine", kGpuEngines),
      .threads = top.has("threads") ? top.whole("threads", 1, kMostThreads) : Crew::available_cores(),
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
  for (std::uint32_t run = 1; std::cmp_less_equal(run, plan.runs); ++run) {
    for (std::uint32_t fold = 1; std::cmp_less_equal(fold, problem.label.folds); ++fold)
      job.runs.push_back({run, fold});
  }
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
  if (kind_of(section) == StudyKey::Place::function) {
    for (FunctionSettings& settings : read_function_problems(section, official))
      add(functions.emplace_back(std::move(settings)));
    return;
  }
  if (official)
    throw InputError(section.origin +
                     ": the protocol is for cec2017 functions; name those, or remove 'protocol'");
  Dataset data = loaded ? *std::move(loaded) : read_problem_data(section);
  if (edit) edit(data);
  add(tables.emplace_back(read_table_problem(section, std::move(data), seed, runs), seed));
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
  methods = read_methods(study, top, official ? kOfficialEvaluationsPerDim : 0);
  if (study.problems.empty())
    top.refuse("data", "there is no problem; add a [[problem]] table with data = \"iris\"");

  double all_runs = 0;
  for (const Section& section : study.problems)
    add_problems(section, edit, std::exchange(loaded, {}), official);
  for (const Problem* problem : problems)
    all_runs += 1.0 * runs * problem->label.folds * static_cast<double>(methods.size());
  if (all_runs > kMostRuns) {
    top.refuse(
        "runs",
        fmt::format("the study has {} runs in all, and the limit is {}; lower 'runs' or split the study",
                    all_runs, kMostRuns));
  }

  // By default, curves.csv stays near five million lines at most.
  curve_points = top.has("curve_points") ? top.whole("curve_points", 2, kMostCurvePoints)
                                         : static_cast<int>(std::clamp(5e6 / all_runs, 2.0, 500.0));
  for (const Problem* problem : problems) {
    for (const Method& method : methods) jobs.push_back(make_job(*this, *problem, method));
  }
}

}  // namespace swarmfit
