#include "kernels/algorithms/catalog.hpp"

#include <array>

#include "kernels/algorithms/table.hpp"

namespace swarmfit {
namespace {

template <class Algorithm>
constexpr AlgorithmInfo describe() {
  AlgorithmInfo info{.name = Algorithm::kName,
                     .alias = {},
                     .title = Algorithm::kTitle,
                     .parameters = {},
                     .fixed_cost = Algorithm::kFixedCost,
                     .first_batch = Algorithm::first_batch};
  if constexpr (requires { Algorithm::kAlias; }) info.alias = Algorithm::kAlias;
  if constexpr (requires { Algorithm::kParameters; }) {
    static_assert(std::size(Algorithm::kParameters) <= kMostParameters);
    info.parameters = Algorithm::kParameters;
  }
  return info;
}

template <class... Algorithms>
constexpr auto describe_all(portable::List<Algorithms...> /*table*/) {
  return std::array{describe<Algorithms>()...};
}

}  // namespace

std::span<const AlgorithmInfo> algorithm_catalog() {
  static constexpr auto kCatalog = describe_all(portable::Algorithms{});
  return kCatalog;
}

std::optional<int> find_algorithm(std::string_view name) {
  int place = 0;
  for (const AlgorithmInfo& algorithm : algorithm_catalog()) {
    if (name == algorithm.name || (!name.empty() && name == algorithm.alias)) return place;
    ++place;
  }
  return {};
}

Search plan_search(const AlgorithmInfo& algorithm, const SearchRequest& request) {
  Search search{.dim = request.dim, .seed = request.seed, .widest = request.widest};
  for (std::size_t k = 0; k < algorithm.parameters.size(); ++k) {
    search.parameters[k] =
        request.parameters.empty() ? algorithm.parameters[k].standard : request.parameters[k];
  }
  search.budget = request.evaluations > 0 ? request.evaluations : request.agents * (request.iterations + 1);
  search.population = algorithm.first_batch(search, request.agents);
  search.iterations = search.budget / search.population - 1;
  if (algorithm.fixed_cost) search.budget = search.population * (search.iterations + 1);
  const std::int64_t most_batches = algorithm.fixed_cost ? search.iterations + 1 : search.budget;
  search.curve_points = static_cast<int>(std::min<std::int64_t>(request.curve_points, most_batches));
  return search;
}

}  // namespace swarmfit
