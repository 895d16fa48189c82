#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace swarmfit {

/// A name that no other process, on any machine, will pick.
std::string unique_name();

/// A file being written. Every failure throws std::system_error with the file's name.
class OutputFile {
 public:
  /// The file must not exist yet.
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void write(std::string_view bytes);
  /// Makes what was written outlive this process.
  void flush();
  /// Makes it outlive a power cut.
  void sync();
  void close();

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_;
  std::FILE* file_;
};

/// A file that appears whole, at `commit`, or not at all.
class AtomicFile : public OutputFile {
 public:
  static constexpr std::string_view kDraftSuffix = ".swarmfit-draft";

  explicit AtomicFile(const std::filesystem::path& target);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void commit();

 private:
  std::filesystem::path target_;
};

void write_atomically(const std::filesystem::path& target, std::string_view text);

/// Makes the folder if need be. Throws InputError.
void require_writable_folder(const std::filesystem::path& folder,
                             std::string_view fix = "choose another folder with --out");

/// Where fetched data lives: SWARMFIT_DATA, or else in the user's cache. Throws InputError.
std::filesystem::path data_folder();

/// Throws InputError, which calls the file `what`.
std::string read_text(const std::filesystem::path& file, std::string_view what);

}  // namespace swarmfit
