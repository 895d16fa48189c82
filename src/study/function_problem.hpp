#pragma once

#include "src/functions/catalog.hpp"
#include "src/study/problem.hpp"

namespace swarmfit {

struct FunctionSettings {
  ProblemLabel label;
  FunctionFacts facts;
  FunctionProblem function;
  std::vector<double> shift;  ///< Empty if there is none.
  std::vector<std::string> notes;
};

/// A [[problem]] table with `function`: one entry for each function at each dimension. Throws InputError.
std::vector<FunctionSettings> read_function_problems(const Section& section, bool official);

class BenchmarkProblem final : public Problem {
 public:
  explicit BenchmarkProblem(FunctionSettings settings)
      : Problem(settings.label), settings_(std::move(settings)) {}

  [[nodiscard]] Job job(const Method& method, std::uint32_t seed, int curve_points) const override;
  [[nodiscard]] Json describe() const override;
  [[nodiscard]] std::vector<std::string> notes() const override { return settings_.notes; }
  /// A function's value is all there is.
  void score(const Job& /*job*/, RunRecord& /*record*/) const override {}

 private:
  FunctionSettings settings_;
};

}  // namespace swarmfit
