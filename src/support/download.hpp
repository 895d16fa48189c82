#pragma once

#include <filesystem>
#include <string>

namespace swarmfit {

/// Returns what went wrong; empty if nothing did. It runs curl, since linking libcurl would slow every start.
std::string download(const std::string& address, const std::filesystem::path& to, std::size_t most_bytes);

}  // namespace swarmfit
