#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "swarmfit/study.hpp"

namespace swarmfit {

/// Contents by name, without folders.
using Files = std::map<std::string, std::string>;

/// A data set's files, as their makers offer them.
struct Publication {
  std::string name;     ///< As `fetch` takes it. It also names the set's folder.
  std::string address;  ///< Of the archive, or without one, of the folder that has each file gzipped.
  std::string archive_sha256 = {};              ///< Empty without an archive.
  std::vector<std::string> inner_folders = {};  ///< Where an unpacked copy keeps the files.
  std::set<std::string> files = {};
  std::size_t most_bytes = 0;  ///< Of a download, and of each file.

  [[nodiscard]] std::filesystem::path folder() const;

  /// Those of the files that a copy has, unpacked but not checked. `from` is an archive, a folder, a file in
  /// that folder, or an address like `address`. Also makes `folder`. Throws InputError, or if a download
  /// fails, std::runtime_error.
  [[nodiscard]] Files obtain(const std::string& from, const Observer& observer) const;

  /// Writes checked files into `folder`, and says so. `remark` ends that note.
  void install(const Files& checked, const Observer& observer, const std::string& remark = "") const;
};

}  // namespace swarmfit
