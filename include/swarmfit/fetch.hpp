#pragma once

#include <string>

#include "swarmfit/study.hpp"

namespace swarmfit {

/// Installs a data set into the data folder, which is SWARMFIT_DATA or else in the user's cache. `from` is an
/// archive, a folder or a mirror's address; if empty, the set is downloaded from its makers. Nothing is
/// installed unless it passes its checksums. Throws InputError.
void fetch(const std::string& name, const std::string& from, const Observer& observer = {});

}  // namespace swarmfit
