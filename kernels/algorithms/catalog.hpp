#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "kernels/core/search.hpp"

namespace swarmfit {

/// What the host knows of an algorithm.
struct AlgorithmInfo {
  std::string_view name;
  std::string_view alias;
  std::string_view title;
  std::span<const Parameter> parameters;
  bool fixed_cost;
  int (*first_batch)(const Search& search, int agents);
};

/// In the order of the algorithm table, which is how every back end numbers them.
std::span<const AlgorithmInfo> algorithm_catalog();

/// The place in the catalog of a name or an alias.
std::optional<int> find_algorithm(std::string_view name);

/// What a user asks of a search.
struct SearchRequest {
  int dim = 0;
  double widest = 0;
  int agents = 0;
  std::int64_t iterations = 0;
  std::int64_t evaluations = 0;  ///< Replaces `iterations` unless it is 0.
  int curve_points = 0;
  std::uint32_t seed = 0;
  std::span<const double> parameters;  ///< Empty for the defaults.
};

/// Works out the population and the exact budget. The engine sets the stride.
Search plan_search(const AlgorithmInfo& algorithm, const SearchRequest& request);

}  // namespace swarmfit
