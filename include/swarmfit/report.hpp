#pragma once

#include <filesystem>
#include <string>

#include "swarmfit/study.hpp"

namespace swarmfit {

/// Writes report.html, figures/ and tables/ into a folder of results, and returns the report's finding in a
/// few plain sentences. Throws InputError.
std::string write_report(const std::filesystem::path& folder, const Observer& observer = {});

}  // namespace swarmfit
