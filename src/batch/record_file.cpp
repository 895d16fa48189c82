#include "src/batch/record_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <chrono>

#include "src/support/hash.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {

static_assert(std::endian::native == std::endian::little, "records are little-endian");

/// It has a checksum of its own, by which a reader finds the next record after damage.
struct RecordReader::Frame {
  RunKey key;
  std::int64_t written;
  std::uint64_t bytes;
  std::uint64_t body_checksum;
  std::uint64_t checksum;

  [[nodiscard]] std::uint64_t due_checksum(RecordFormat format) const {
    return hash_bytes(std::as_bytes(std::span(this, 1)).first(sizeof(Frame) - sizeof checksum),
                      format.version);
  }
};

namespace {

std::string first_line(RecordFormat format) {
  return fmt::format("swarmfit {} {}\n", format.kind, format.version);
}

std::string extension(RecordFormat format) { return fmt::format(".{}", format.kind); }

std::filesystem::path new_file(const std::filesystem::path& folder, RecordFormat format) {
  make_folder(folder);
  return folder / (unique_name() + extension(format));
}

}  // namespace

std::vector<std::filesystem::path> record_files(const std::filesystem::path& folder, RecordFormat format) {
  std::vector<std::filesystem::path> files = entries_of(folder);
  std::erase_if(files,
                [&](const std::filesystem::path& file) { return file.extension() != extension(format); });
  return files;
}

RecordWriter::RecordWriter(const std::filesystem::path& folder, RecordFormat format)
    : format_(format), file_(new_file(folder, format)), size_(first_line(format).size()) {
  file_.write(first_line(format));
  file_.flush();
}

RecordPlace RecordWriter::append(RunKey key, std::string_view body) {
  // What follows half a record would be taken for the rest of it.
  if (failure_) std::rethrow_exception(failure_);
  const auto now = std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
  RecordReader::Frame frame{key, now.time_since_epoch().count(), body.size(), hash_of(body), 0};
  frame.checksum = frame.due_checksum(format_);
  try {
    file_.write({reinterpret_cast<const char*>(&frame), sizeof frame});
    file_.write(body);
    file_.flush();
  } catch (const std::system_error&) {
    failure_ = std::current_exception();
    throw;
  }
  const RecordPlace place{key, frame.written, size_};
  size_ += sizeof frame + body.size();
  return place;
}

void RecordWriter::sync() {
  file_.sync();
  if (named_on_disk_) return;
  sync_path(path().parent_path());
  sync_path(path().parent_path().parent_path());
  named_on_disk_ = true;
}

std::optional<RecordReader::Frame> RecordReader::frame_at(std::uint64_t offset) {
  static_assert(sizeof(Frame) == 48, "a change of layout needs new versions");
  Frame frame{};
  if (file_.view(offset, sizeof frame).copy(reinterpret_cast<char*>(&frame), sizeof frame) < sizeof frame)
    return {};
  return frame.checksum == frame.due_checksum(format_) ? std::optional(frame) : std::nullopt;
}

bool RecordReader::scan(const std::function<void(const RecordPlace&)>& use) {
  const std::string expected = first_line(format_);
  const std::string found(file_.view(0, expected.size()));
  bool sound = expected.starts_with(found);
  bool any = false;
  for (std::uint64_t offset = expected.size(); offset + sizeof(Frame) <= size();) {
    const std::optional<Frame> frame = frame_at(offset);
    if (!frame) {
      sound = false;
      ++offset;
      continue;
    }
    any = true;
    if (frame->bytes > size() - offset - sizeof(Frame)) break;
    use({frame->key, frame->written, offset});
    offset += sizeof(Frame) + frame->bytes;
  }
  // Checksums depend on the version, so a sound frame shows that the first line is merely damaged.
  if (!any && !expected.starts_with(found) && found.starts_with(fmt::format("swarmfit {}", format_.kind))) {
    throw InputError(
        fmt::format("{}: another version of swarmfit wrote this {}; use that version, or remove the file to "
                    "redo its runs",
                    file_.path().string(), format_.kind));
  }
  return sound;
}

std::optional<std::string_view> RecordReader::body(std::uint64_t offset) {
  const std::optional<Frame> frame = frame_at(offset);
  if (!frame) return {};
  const std::string_view bytes = file_.view(offset + sizeof(Frame), frame->bytes);
  return hash_of(bytes) == frame->body_checksum ? std::optional(bytes) : std::nullopt;
}

}  // namespace swarmfit
