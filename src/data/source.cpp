#include "src/data/source.hpp"

#include <unistd.h>
#include <zlib.h>

#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "src/data/builtin.hpp"
#include "src/data/encoding.hpp"
#include "src/data/refusal.hpp"
#include "src/support/files.hpp"
#include "src/support/machine.hpp"
#include "src/support/names.hpp"

namespace swarmfit::data {
namespace {

/// With its cells, this stays in the cache.
constexpr std::size_t kChunkBytes = 1 << 17;
constexpr std::size_t kLongestLine = 16 << 20;
constexpr std::size_t kMostBytes = std::size_t{1} << 34;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

[[noreturn]] void refuse_unopened(const std::string& path, const std::string& origin, int error) {
  if (error != ENOENT) {
    refuse(origin, "cannot open '{}': {}; check the path and its permissions", path,
           std::generic_category().message(error));
  }
  std::vector<std::string> names;
  for (const BuiltinTable& table : builtin_tables()) names.emplace_back(table.name);
  refuse(origin, "there is no file '{}'; check the path or, for a built-in table, {}", path,
         suggestion(path, names));
}

std::string fetched_file(const BuiltinTable& table, const std::string& origin) {
  const std::filesystem::path file = data_folder() / table.fetched_as / table.file;
  if (!std::filesystem::exists(file)) {
    refuse(
        origin,
        "{} is not yet in {}; run 'swarmfit fetch {}', with --from ARCHIVE or FOLDER if there is no network",
        table.name, file.parent_path().string(), table.fetched_as);
  }
  return file;
}

/// The size of the whole lines at the start. A last CR may be half of a CRLF.
std::size_t whole_lines(std::string_view text) {
  return text.substr(0, text.size() - (text.ends_with('\r') ? 1 : 0)).find_last_of("\r\n") + 1;
}

}  // namespace

Text::Text(Source source) : source_(std::move(source)), file_(nullptr, gzclose) {
  const BuiltinTable* table = find_builtin(source_.name);
  if (table != nullptr && table->fetched_as.empty()) {
    buffer_ = table->csv;
    source_.encoding.clear();
    return;
  }
  if (table != nullptr) source_.name = fetched_file(*table, source_.origin);
  open();
}

void Text::open() {
  std::string& path = source_.name;
  std::error_code failure;
  if (std::filesystem::is_directory(path, failure))
    refuse(source_.origin, "'{}' is a directory; name the table's file", path);
  file_.reset(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"));
  if (!file_) refuse_unopened(path, source_.origin, errno);
  if (gzdirect(file_.get()) != 0 && std::filesystem::is_regular_file(path, failure))
    size_ = std::filesystem::file_size(path);
  if (path == "-") path = "standard input";
  read(kChunkBytes);
}

std::string_view Text::bytes() {
  while (file_) read(buffer_.size());
  return buffer_;
}

void Text::decode() {
  if (!source_.encoding.empty()) buffer_ = to_utf8(std::string(bytes()), source_.encoding, source_.name);
  if (buffer_.starts_with(kByteOrderMark)) buffer_.erase(0, kByteOrderMark.size());
  grow();
}

void Text::read(std::size_t bytes) {
  const std::size_t start = buffer_.size();
  if (bytes_read_ > kMostBytes || (start > kLongestLine && static_cast<double>(start) > usable_memory() / 16))
    refuse(source_.name,
           "the text is too large: over 16 GiB, or for a format that is read whole, a 16th of the memory; "
           "use a sample");
  buffer_.resize(start + bytes);
  const std::size_t got = gzfread(&buffer_[start], 1, bytes, file_.get());
  buffer_.resize(start + got);
  bytes_read_ += got;
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO)
    refuse(source_.origin, "cannot read '{}'; check the file and its disk", source_.name);
  if (status != Z_OK) refuse(source_.name, "the gzip file is damaged or cut short; get a whole copy");
  if (got < bytes) file_.reset();
}

void Text::require_text(std::size_t from, std::size_t to) const {
  const std::size_t end = from + end_of_utf8(std::string_view(buffer_).substr(from, to - from));
  if (end == to) return;
  const std::size_t line = first_line_ + line_breaks(std::string_view(buffer_).substr(0, end));
  if (line == 1 && buffer_.find('\0') != std::string::npos)
    refuse(source_.name,
           "this is a binary or UTF-16 file; save the table as CSV or .xlsx, or give --encoding utf-16");
  if (buffer_[end] == 0)
    refuse(at_line(source_.name, line),
           "there is a zero byte, which text cannot have; remove it, or get a sound copy");
  refuse(at_line(source_.name, line),
         "byte 0x{:02X} is not UTF-8 text; name the file's encoding, as in --encoding cp1252",
         static_cast<unsigned char>(buffer_[end]));
}

bool Text::grow() {
  const std::size_t before = chunk_size_;
  while (file_ && chunk_size_ == before) {
    read(std::max(kChunkBytes, buffer_.size() - std::min(buffer_.size(), kChunkBytes)));
    chunk_size_ = std::max(before, whole_lines(buffer_));
    if (buffer_.size() - chunk_size_ <= kLongestLine) continue;
    require_text(before, before + kChunkBytes / 2);
    refuse(at_line(source_.name, first_line_ + line_breaks(chunk())),
           "the line is longer than 16 MiB; check the file's line ends");
  }
  if (!file_) chunk_size_ = buffer_.size();
  require_text(before, chunk_size_);
  return chunk_size_ > before;
}

bool Text::advance() {
  first_line_ += line_breaks(chunk());
  buffer_.erase(0, std::exchange(chunk_size_, 0));
  return grow();
}

std::string_view Text::whole() {
  while (grow()) {
  }
  return chunk();
}

}  // namespace swarmfit::data
