#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace swarmfit::test {

/// The organisers' files for D = 2, 10, 30 and 50, which are not ours to ship. Empty if they are not at hand.
inline std::filesystem::path cec_files() {
  const char* data = std::getenv("SWARMFIT_TEST_DATA");
  return data == nullptr ? "" : std::filesystem::path(data) / "cec2017";
}

inline constexpr const char* kNoCecFiles = "SWARMFIT_TEST_DATA does not name a folder with cec2017/";

/// Names the data folder while it lives.
class DataFolder {
 public:
  explicit DataFolder(const std::filesystem::path& folder) { setenv("SWARMFIT_DATA", folder.c_str(), 1); }
  ~DataFolder() { unsetenv("SWARMFIT_DATA"); }
  DataFolder(const DataFolder&) = delete;
  DataFolder& operator=(const DataFolder&) = delete;
};

}  // namespace swarmfit::test
