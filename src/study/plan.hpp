#pragma once

#include <deque>

#include "src/study/function_problem.hpp"
#include "src/study/table_problem.hpp"

namespace swarmfit {

struct DeviceRequest {
  enum class Kind { automatic, cpu, cuda };

  Kind kind = Kind::automatic;
  std::optional<int> ordinal;
  std::optional<EngineKind> engine;  ///< On a GPU.
  int threads = 1;
  std::string origin;
};

inline constexpr Choice<std::optional<EngineKind>> kGpuEngines[] = {
    {"auto", std::nullopt}, {"fused", EngineKind::fused}, {"gemm", EngineKind::gemm}};

/// A study that has been checked, with its data loaded and its jobs laid out.
class Plan {
 public:
  /// `loaded` is the table of the first problem, if the caller has read it. Throws InputError.
  explicit Plan(const Study& study, const DataEditor& edit = {}, std::optional<Dataset> loaded = {});

  [[nodiscard]] const Problem& problem_of(std::size_t job) const { return *problems[job / methods.size()]; }
  [[nodiscard]] const Method& method_of(std::size_t job) const { return methods[job % methods.size()]; }

  /// Notes what each problem is.
  void describe_problems(const Observer& observer) const;

  /// Unless the study sets `curve_points`. Their default falls as a study grows, which must not change its
  /// runs.
  void prefer_curve_points(int points);

  std::uint32_t seed = 0;
  int runs = 0;
  int curve_points = 0;
  std::optional<double> checkpoint_seconds;
  DeviceRequest device;
  std::vector<Method> methods;
  std::deque<TableProblem> tables;
  std::deque<BenchmarkProblem> functions;
  std::vector<const Problem*> problems;  ///< Both kinds, in the study's order.
  std::vector<Job> jobs;                 ///< Problem by problem, and within each, method by method.

 private:
  void add_problems(const Section& section, const DataEditor& edit, std::optional<Dataset> loaded,
                    bool official);
  void make_jobs();

  bool sets_curve_points_ = false;
};

}  // namespace swarmfit
