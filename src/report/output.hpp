#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace swarmfit::report {

inline constexpr const char* kPage = "report.html";

/// The files of one report. report.files lists them with their hashes, which is how a later report tells what
/// it may replace or remove from what a user has added or changed.
class Output {
 public:
  /// Waits for any other report on the folder. Throws InputError if report.html is the user's.
  explicit Output(std::filesystem::path folder);

  /// A path such as "figures/box-iris" that is free with each of the extensions.
  std::string reserve(const std::string& subfolder, const std::string& name,
                      const std::vector<std::string>& extensions);
  void add(const std::string& path, std::string bytes);

  /// The user's files that had a name which the report wanted.
  [[nodiscard]] const std::vector<std::string>& spared() const { return spared_; }

  /// Writes the files, and removes the earlier report's others.
  void commit();

 private:
  class Lock {
   public:
    explicit Lock(const std::filesystem::path& folder);
    ~Lock();
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

   private:
    int descriptor_;
  };

  [[nodiscard]] bool is_users(const std::string& path) const;

  std::filesystem::path folder_;
  Lock lock_;
  std::map<std::string, std::string> earlier_;  ///< The hash of each file that is as a report left it.
  std::set<std::string> reserved_;
  std::vector<std::string> spared_;
  std::map<std::string, std::string> files_;
};

}  // namespace swarmfit::report
