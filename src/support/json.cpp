#include "src/support/json.hpp"

#include <fmt/core.h>

#include "src/support/files.hpp"
#include "src/support/hash.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {

Json sealed(Json json) {
  json.erase("checksum");
  json = Json::parse(json_text(json, kOneLine));
  const std::string checksum = fmt::format("{:016x}", hash_of(json_text(json, kOneLine)));
  json["checksum"] = checksum;
  return json;
}

bool is_sealed(const Json& json) {
  return json.contains("checksum") && json["checksum"] == sealed(json)["checksum"];
}

Json read_versioned(const std::filesystem::path& file, const std::string& format, int newest,
                    const std::string& fix) {
  Json json = Json::parse(read_text(file, format), nullptr, false);
  if (!json.is_object() || json["format"] != format || !json["version"].is_number_integer()) {
    throw InputError(fmt::format("{}: this is not a {}, or it is damaged; {}", file.string(), format, fix));
  }
  if (json["version"] > newest) {
    throw InputError(
        fmt::format("{}: this {} has format version {}, and this program reads up to {}; update swarmfit",
                    file.string(), format, json["version"].dump(), newest));
  }
  return json;
}

}  // namespace swarmfit
