#include "src/support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <random>
#include <sstream>
#include <utility>

#include "src/support/hash.hpp"
#include "src/support/machine.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

/// The same for processes that can see each other.
std::string machine_mark() {
  std::error_code unknown;
  const std::string space = std::filesystem::read_symlink("/proc/self/ns/pid", unknown);
  return fmt::format(".{:08x}-", hash_of(host_name() + space) >> 32);
}

/// Its name says whose it is.
std::filesystem::path draft_for(const std::filesystem::path& target) {
  return target.parent_path() / fmt::format(".{}{}{}-{}{}", target.filename().string(), machine_mark(),
                                            getpid(), unique_name(), kDraftSuffix);
}

}  // namespace

std::string unique_name() {
  std::random_device random("/dev/urandom");
  return fmt::format("{:08x}{:08x}", random(), random());
}

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "wbx")) {
  check(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
}

void OutputFile::check(bool succeeded) const {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
}

void OutputFile::write(std::string_view bytes) {
  check(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

void OutputFile::flush() { check(std::fflush(file_) == 0); }

void OutputFile::sync() {
  flush();
  check(fdatasync(fileno(file_)) == 0);
}

void OutputFile::close() { check(std::fclose(std::exchange(file_, nullptr)) == 0); }

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  check(descriptor_ >= 0);
  if (descriptor_ >= 0) size_ = std::max<off_t>(0, lseek(descriptor_, 0, SEEK_END));
}

InputFile::~InputFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

void InputFile::check(bool succeeded) const {
  // The second is how NFS says that another machine has removed the file.
  if (!succeeded && errno != ENOENT && errno != ESTALE)
    throw std::system_error(errno, std::generic_category(), "cannot read " + path_.string());
}

std::string_view InputFile::view(std::uint64_t offset, std::size_t bytes) {
  constexpr std::size_t kReadAhead = 1 << 15;
  if (offset >= size_) return {};
  if (offset < window_start_ || offset + bytes > window_start_ + window_.size()) {
    window_start_ = offset;
    window_.resize(std::min(std::max(bytes, kReadAhead), size_ - offset));
    for (std::size_t filled = 0; filled < window_.size();) {
      const ssize_t got =
          pread(descriptor_, &window_[filled], window_.size() - filled, static_cast<off_t>(offset + filled));
      check(got >= 0);
      if (got <= 0) window_.resize(filled);
      filled += std::max<ssize_t>(got, 0);
    }
  }
  return std::string_view(window_).substr(offset - window_start_, bytes);
}

DraftFolder::DraftFolder(const std::filesystem::path& target) : path_(draft_for(target)) {
  make_folder(path_);
}

DraftFolder::~DraftFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void remove_abandoned_drafts(const std::filesystem::path& folder) {
  constexpr std::chrono::hours kDay(24);
  const std::string mark = machine_mark();
  for (const std::filesystem::path& entry : entries_of(folder)) {
    if (entry.extension() != kDraftSuffix) continue;
    const std::string owner = entry.stem().extension();
    const bool dead = owner.starts_with(mark) &&
                      kill(static_cast<pid_t>(std::strtol(&owner[mark.size()], nullptr, 10)), 0) != 0 &&
                      errno == ESRCH;
    std::error_code gone;
    const auto changed = std::filesystem::last_write_time(entry, gone);
    if (!gone && (dead || changed < std::filesystem::file_time_type::clock::now() - kDay))
      std::filesystem::remove_all(entry, gone);
  }
}

AtomicFile::AtomicFile(const std::filesystem::path& target)
    : OutputFile(draft_for(target)), target_(target) {}

AtomicFile::~AtomicFile() {
  std::error_code already_renamed;
  std::filesystem::remove(path(), already_renamed);
}

void AtomicFile::commit() {
  close();
  std::filesystem::rename(path(), target_);
}

void write_atomically(const std::filesystem::path& target, std::string_view text) {
  AtomicFile file(target);
  file.write(text);
  file.commit();
}

bool create_once(const std::filesystem::path& target, std::string_view text) {
  AtomicFile file(target);
  file.write(text);
  file.close();
  // Unlike a rename, a link never replaces a file, on NFS too.
  if (link(file.path().c_str(), target.c_str()) == 0) return true;
  if (errno == EEXIST || std::filesystem::exists(target)) return false;
  // Some file systems have no links.
  std::filesystem::rename(file.path(), target);
  return true;
}

void sync_path(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::error_code failure;
  const std::filesystem::directory_iterator first(folder, failure);
  if (failure && failure != std::errc::no_such_file_or_directory && failure != std::errc::not_a_directory)
    throw std::system_error(failure, "cannot read " + folder.string());
  std::vector<std::filesystem::path> entries(first, {});
  std::ranges::sort(entries);
  return entries;
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure) throw std::system_error(failure, "cannot write " + folder.string());
}

void require_writable_folder(const std::filesystem::path& folder, std::string_view fix) {
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (!failure && access(folder.c_str(), W_OK) != 0) failure = {errno, std::generic_category()};
  if (failure) {
    throw InputError(fmt::format("{}: cannot write there ({}); {}", folder.string(), failure.message(), fix));
  }
}

std::filesystem::path data_folder() {
  const auto named = [](const char* variable) -> std::filesystem::path {
    const char* value = std::getenv(variable);
    return value == nullptr ? "" : value;
  };
  if (!named("SWARMFIT_DATA").empty()) return named("SWARMFIT_DATA");
  if (named("XDG_CACHE_HOME").is_absolute()) return named("XDG_CACHE_HOME") / "swarmfit";
  if (!named("HOME").empty()) return named("HOME") / ".cache" / "swarmfit";
  throw InputError("HOME is not set, so there is no data folder; name one in SWARMFIT_DATA");
}

std::string read_text(const std::filesystem::path& file, std::string_view what) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream || std::filesystem::is_directory(file)) {
    throw InputError(fmt::format("{}: cannot read the {} ({}); check the path", file.string(), what,
                                 std::strerror(stream ? EISDIR : errno)));
  }
  std::ostringstream text;
  text << stream.rdbuf();
  return std::move(text).str();
}

}  // namespace swarmfit
