#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace swarmfit {

using Json = nlohmann::ordered_json;

inline constexpr int kOneLine = -1;

/// Paths and names from a command line need not be UTF-8.
inline std::string json_text(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// The text as it comes back from a JSON file.
inline std::string as_stored(const std::string& text) { return Json::parse(json_text(text)); }

/// As it will come back from a file, with a `checksum` of all else.
Json sealed(Json json);
bool is_sealed(const Json& json);

/// Reads a file that names its `format` and a `version` up to `newest`. Throws InputError.
Json read_versioned(const std::filesystem::path& file, const std::string& format, int newest,
                    const std::string& fix);

}  // namespace swarmfit
