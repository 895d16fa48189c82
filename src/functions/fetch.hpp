#pragma once

#include "src/support/publication.hpp"

namespace swarmfit {

Publication cec2017_publication();

/// Installs the dimensions that the copy at `from` has, if their numbers are the organisers'.
void fetch_cec2017(const Publication& publication, const std::string& from, const Observer& observer);

}  // namespace swarmfit
