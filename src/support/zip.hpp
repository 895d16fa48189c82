#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace swarmfit {

/// Reads a zip file. Every fault is an InputError.
class ZipArchive {
 public:
  explicit ZipArchive(const std::filesystem::path& file);

  static bool starts(std::string_view bytes) { return bytes.starts_with("PK\3\4"); }

  /// With their folders.
  std::vector<std::string> names();
  std::string read(const std::string& name, std::size_t most_bytes);

 private:
  void require(bool sound) const;

  std::string file_;
  std::unique_ptr<void, int (*)(void*)> handle_;
};

}  // namespace swarmfit
