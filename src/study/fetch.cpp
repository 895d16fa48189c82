#include "swarmfit/fetch.hpp"

#include <fmt/core.h>

#include "src/data/image_sets.hpp"
#include "src/functions/fetch.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {

void fetch(const std::string& name, const std::string& from, const Observer& observer) {
  const auto copy_of = [&](const Publication& set) { return from.empty() ? set.address : from; };
  const Publication cec2017 = cec2017_publication();
  if (lower_case(name) == cec2017.name) return fetch_cec2017(cec2017, copy_of(cec2017), observer);
  std::vector<std::string> names{cec2017.name};
  for (const ImageSet& set : image_sets()) {
    if (lower_case(name) == set.publication.name)
      return fetch_images(set, copy_of(set.publication), observer);
    names.push_back(set.publication.name);
  }
  throw InputError(fmt::format("unknown data set '{}'; {}", name, suggestion(name, names)));
}

}  // namespace swarmfit
