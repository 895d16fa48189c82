#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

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

/// A file that is read piece by piece, at any places. Every failure throws std::system_error.
class InputFile {
 public:
  /// One that does not exist is empty.
  explicit InputFile(std::filesystem::path path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// When it was opened.
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Shorter where the file ends. It lasts until the next call.
  std::string_view view(std::uint64_t offset, std::size_t bytes);

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_;
  int descriptor_;
  std::uint64_t size_ = 0;
  std::uint64_t window_start_ = 0;
  std::string window_;
};

inline constexpr std::string_view kDraftSuffix = ".swarmfit-draft";

/// A hidden folder beside `target`, which is removed with its contents.
class DraftFolder {
 public:
  explicit DraftFolder(const std::filesystem::path& target);
  ~DraftFolder();
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Those of this machine's dead processes, and any that are a day old.
void remove_abandoned_drafts(const std::filesystem::path& folder);

/// A file that appears whole, at `commit`, or not at all.
class AtomicFile : public OutputFile {
 public:
  explicit AtomicFile(const std::filesystem::path& target);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void commit();

 private:
  std::filesystem::path target_;
};

void write_atomically(const std::filesystem::path& target, std::string_view text);

/// The same, but returns false if the file exists. Of several processes that try at once, one succeeds.
bool create_once(const std::filesystem::path& target, std::string_view text);

/// Makes a closed file, or the names in a folder, outlive a power cut, where the file system can.
void sync_path(const std::filesystem::path& path);

/// In order of name; none if there is no such folder.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// With its parents, unless it exists.
void make_folder(const std::filesystem::path& folder);

/// Makes the folder if need be. Throws InputError.
void require_writable_folder(const std::filesystem::path& folder,
                             std::string_view fix = "choose another folder with --out");

/// Where fetched data lives: SWARMFIT_DATA, or else in the user's cache. Throws InputError.
std::filesystem::path data_folder();

/// Throws InputError, which calls the file `what`.
std::string read_text(const std::filesystem::path& file, std::string_view what);

}  // namespace swarmfit
