// Plain float64 optimisers that share their random draws with the engines, but none of their code, so that
// the engines can be checked step by step. Clarity comes before speed throughout this folder.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace swarmfit::reference {

using Point = std::vector<double>;

struct Setup {
  std::string algorithm;
  int dim = 0;
  double lower = 0, upper = 0;
  int population = 0;       // The size of the first batch.
  std::int64_t budget = 0;  // In evaluations; a batch that would overrun it scores only its first slots.
  std::uint32_t seed = 0, run = 0, fold = 0;
  std::map<std::string, double> parameters;       // Always complete: there are no defaults here.
  std::function<double(const Point&)> objective;  // A non-finite value counts as +infinity.
  int uniform_bits = 24;                          // 32 in float64.
};

struct Step {
  std::int64_t evaluations = 0;
  // The scored part of the iteration's last batch, which may be empty.
  std::vector<Point> proposals;
  std::vector<double> losses;
  double best = 0;
};

// Entry 0 is the start; one entry follows per iteration, until the budget is spent exactly.
// Throws std::invalid_argument for an unknown algorithm, a missing parameter or unusable sizes.
std::vector<Step> trace(const Setup& setup);

}  // namespace swarmfit::reference
