#include "src/report/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "src/report/escape.hpp"
#include "src/support/files.hpp"
#include "src/support/hash.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit::report {
namespace {

namespace fs = std::filesystem;

constexpr const char* kList = "report.files";
constexpr std::string_view kListHeading = "# The files of swarmfit's report, with their XXH3 hashes.\n";
constexpr const char* kSubfolders[] = {"figures", "tables"};
constexpr const char* kFix = "copy the results to a folder of your own";

std::string hash_text(std::string_view bytes) { return fmt::format("{:016x}", hash_of(bytes)); }

bool is_in_report(const fs::path& path) {
  return path == kPage || std::ranges::count(kSubfolders, path.parent_path().string()) > 0;
}

[[noreturn]] void refuse(const fs::path& file) {
  throw InputError(file.string() +
                   ": this is not as a report left it, and would be overwritten; move or remove it");
}

}  // namespace

// A file system without locks still gets its report.
Output::Lock::Lock(const fs::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
}

Output::Lock::~Lock() {
  if (descriptor_ >= 0) close(descriptor_);
}

Output::Output(fs::path folder) : folder_(std::move(folder)), lock_(folder_) {
  require_writable_folder(folder_, kFix);
  if (is_users(kList)) {
    const std::string list = read_text(folder_ / kList, "list of the report's files");
    if (!list.starts_with(kListHeading)) refuse(folder_ / kList);
    std::istringstream lines(list.substr(kListHeading.size()));
    for (std::string hash, path; lines >> hash >> path;) {
      if (is_in_report(path) && fs::is_regular_file(fs::symlink_status(folder_ / path)) &&
          hash_text(read_text(folder_ / path, "earlier report")) == hash)
        earlier_[path] = hash;
    }
  }
  if (is_users(kPage)) refuse(folder_ / kPage);
}

bool Output::is_users(const std::string& path) const {
  return !earlier_.contains(path) && fs::exists(fs::symlink_status(folder_ / path));
}

std::string Output::reserve(const std::string& subfolder, const std::string& name,
                            const std::vector<std::string>& extensions) {
  for (int number = 1;; ++number) {
    std::string stem =
        fmt::format("{}/{}{}", subfolder, file_stem(name), number > 1 ? fmt::format("-{}", number) : "");
    const auto is_taken = [&](const std::string& extension) { return is_users(stem + extension); };
    if (!reserved_.insert(stem).second) continue;
    const auto taken = std::ranges::find_if(extensions, is_taken);
    if (taken == extensions.end()) return stem;
    spared_.push_back(stem + *taken);
  }
}

void Output::add(const std::string& path, std::string bytes) { files_[path] = std::move(bytes); }

void Output::commit() {
  for (const char* subfolder : kSubfolders) require_writable_folder(folder_ / subfolder, kFix);
  std::string list(kListHeading), earlier_list;
  for (const auto& [path, bytes] : files_) list += fmt::format("{} {}\n", hash_text(bytes), path);
  for (const auto& [path, hash] : earlier_) earlier_list += fmt::format("{} {}\n", hash, path);
  // Wherever this is cut short, each file is then known as either report's.
  write_atomically(folder_ / kList, list + earlier_list);
  for (const auto& [path, bytes] : files_) {
    const auto before = earlier_.find(path);
    const bool is_same = before != earlier_.end() && before->second == hash_text(bytes);
    if (path != kPage && !is_same) write_atomically(folder_ / path, bytes);
  }
  write_atomically(folder_ / kPage, files_.at(kPage));
  for (const auto& [path, hash] : earlier_) {
    if (!files_.contains(path)) fs::remove(folder_ / path);
  }
  write_atomically(folder_ / kList, list);
}

}  // namespace swarmfit::report
