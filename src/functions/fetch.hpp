#pragma once

#include "swarmfit/fetch.hpp"

namespace swarmfit {

/// `fetch` for CEC2017, where a download must have that SHA-256.
void fetch_cec2017(const std::string& from, const std::string& sha256, const Observer& observer);

}  // namespace swarmfit
