#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <vector>

#include "src/support/files.hpp"

// Journals and checkpoints are files of checksummed records, to which one process appends. docs/results.md
// has the format.
namespace swarmfit {

struct RecordFormat {
  std::string_view kind;  ///< Also the files' extension.
  std::uint64_t version;
};

struct RunKey {
  std::uint64_t job;
  std::uint32_t run;
  std::uint32_t fold;

  auto operator<=>(const RunKey&) const = default;
};

struct RecordPlace {
  RunKey key;
  std::int64_t written;  ///< In microseconds since 1970.
  std::uint64_t offset;
};

/// In order of name.
std::vector<std::filesystem::path> record_files(const std::filesystem::path& folder, RecordFormat format);

class RecordWriter {
 public:
  /// Creates a file in the folder, and the folder if need be.
  RecordWriter(const std::filesystem::path& folder, RecordFormat format);

  [[nodiscard]] const std::filesystem::path& path() const { return file_.path(); }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// The record outlives this process.
  RecordPlace append(RunKey key, std::string_view body);
  /// All records outlive a power cut.
  void sync();
  void close() { file_.close(); }

 private:
  RecordFormat format_;
  OutputFile file_;
  std::uint64_t size_ = 0;
  bool named_on_disk_ = false;
  std::exception_ptr failure_;
};

class RecordReader {
 public:
  /// A file that another process has removed reads as empty.
  RecordReader(const std::filesystem::path& file, RecordFormat format) : format_(format), file_(file) {}

  [[nodiscard]] std::uint64_t size() const { return file_.size(); }

  /// Calls `use` for each record whose frame is sound. Returns false if it had to pass over damage; a cut-off
  /// end is none, since any killed writer leaves one. Throws InputError for another version of the format.
  bool scan(const std::function<void(const RecordPlace&)>& use);

  /// Nothing if the record is damaged. It lasts until the next call.
  std::optional<std::string_view> body(std::uint64_t offset);

 private:
  struct Frame;
  friend RecordWriter;

  std::optional<Frame> frame_at(std::uint64_t offset);

  RecordFormat format_;
  InputFile file_;
};

}  // namespace swarmfit
