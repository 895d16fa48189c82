#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <string_view>

#include "kernels/functions/function.hpp"

namespace swarmfit {

inline constexpr int kUsualDim = 30;
inline constexpr int kMostDim = 1'000'000;

/// A function at one dimension, and what is known of it.
struct Benchmark {
  FunctionProblem problem;
  double minimum = 0;
  NumberRows minimisers;
  /// Coordinates outside this range can get below `minimum`.
  double lowest_safe = -HUGE_VAL;
  double highest_safe = HUGE_VAL;
};

struct FunctionInfo {
  std::string id;  ///< Such as cec2017/F5.
  std::string title;
  std::vector<int> dims;  ///< Empty if any from 2 will do.
  /// Throws InputError if it needs data that is missing or damaged.
  std::function<Benchmark(int dim)> make;

  [[nodiscard]] std::string suite() const;
  /// The id, and the title beside any number.
  [[nodiscard]] std::string label() const;
  [[nodiscard]] int usual_dim() const { return dims.size() == 1 ? dims.front() : kUsualDim; }
  /// Why it has no such dimension; empty if it has.
  [[nodiscard]] std::string dim_fault(int dim) const;
};

const std::vector<FunctionInfo>& function_catalog();

/// One function, or those of a suite. Throws InputError.
std::vector<const FunctionInfo*> find_functions(std::string_view name);

}  // namespace swarmfit
