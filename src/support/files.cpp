#include "src/support/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <random>
#include <sstream>
#include <utility>

#include "swarmfit/error.hpp"

namespace swarmfit {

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

AtomicFile::AtomicFile(const std::filesystem::path& target)
    : OutputFile(target.parent_path() /
                 fmt::format(".{}.{}{}", target.filename().string(), unique_name(), kDraftSuffix)),
      target_(target) {}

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
