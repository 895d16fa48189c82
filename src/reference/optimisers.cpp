#include "src/reference/optimisers.hpp"

#include <stdexcept>

#include "src/reference/methods.hpp"

namespace swarmfit::reference {
namespace {

using Method = void (*)(Search&, Population);

Method find_method(std::string_view algorithm) {
  static const std::map<std::string_view, Method> kMethods = {
      {"abc", bee_colony},          {"aquila", aquila}, {"archimedes", archimedes},
      {"arithmetic", arithmetic},   {"gwo", grey_wolf}, {"hgs", hunger_games},
      {"levy-gwo", levy_grey_wolf}, {"lshade", lshade}, {"pso", particle_swarm},
      {"random", random_search}};
  const auto found = kMethods.find(algorithm);
  return found == kMethods.end() ? nullptr : found->second;
}

}  // namespace

std::vector<Step> trace(const Setup& setup) {
  const Method method = find_method(setup.algorithm);
  if (method == nullptr)
    throw std::invalid_argument("no reference for the algorithm '" + setup.algorithm + "'");
  if (setup.dim < 1 || setup.population < 1 || setup.budget < 1) {
    throw std::invalid_argument("the reference needs a positive dimension, population and budget");
  }
  Search search(setup);
  method(search, search.score_uniform(setup.population));
  return search.steps();
}

}  // namespace swarmfit::reference
