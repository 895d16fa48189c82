#include "src/support/unpack.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <fstream>
#include <memory>

#include "src/support/zip.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

constexpr std::size_t kBlockBytes = 1 << 16;

/// One format of libarchive, gzipped or not. Its zip reader would bring four more libraries.
class Unpacker {
 public:
  Unpacker(int (*support_format)(archive*), std::string source, std::size_t most_bytes, const char* fault)
      : source_(std::move(source)), most_bytes_(most_bytes), fault_(fault) {
    archive_read_support_filter_gzip(handle());
    support_format(handle());
  }

  [[nodiscard]] archive* handle() const { return handle_.get(); }

  void require(bool sound) const {
    if (!sound) throw InputError(fmt::format("{}: {}; get another copy", source_, fault_));
  }

  /// Null at the end.
  [[nodiscard]] archive_entry* next() const {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(handle(), &entry);
    if (status == ARCHIVE_EOF) return nullptr;
    require(status >= ARCHIVE_WARN);
    require_room(archive_entry_size(entry));
    return entry;
  }

  [[nodiscard]] std::string read() const {
    std::string bytes;
    std::string block(kBlockBytes, '\0');
    while (const la_ssize_t got = archive_read_data(handle(), block.data(), block.size())) {
      require(got > 0);
      require_room(bytes.size() + got);
      bytes.append(block, 0, got);
    }
    return bytes;
  }

 private:
  void require_room(std::size_t bytes) const {
    if (bytes > most_bytes_)
      throw InputError(
          fmt::format("{}: this unpacks to more than {} bytes, which is too large; get another copy", source_,
                      most_bytes_));
  }

  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  std::string source_;
  std::size_t most_bytes_;
  const char* fault_;
};

std::string without_folders(const std::string& entry) { return entry.substr(entry.find_last_of("/\\") + 1); }

}  // namespace

std::string gunzipped(const std::string& bytes, const std::string& source, std::size_t most_bytes) {
  const Unpacker file(archive_read_support_format_raw, source, most_bytes,
                      "the file is damaged or cut short");
  file.require(archive_read_open_memory(file.handle(), bytes.data(), bytes.size()) == ARCHIVE_OK &&
               file.next() != nullptr);
  return file.read();
}

void visit_archive(const std::filesystem::path& file, std::size_t most_bytes, const EntryVisitor& visit) {
  if (!std::filesystem::exists(file))
    throw InputError(file.string() + ": there is no such file; check the path");
  std::string signature(4, '\0');
  std::ifstream(file).read(signature.data(), std::ssize(signature));
  if (ZipArchive::starts(signature)) {
    ZipArchive zip(file);
    for (const std::string& entry : zip.names())
      visit(without_folders(entry), [&] { return zip.read(entry, most_bytes); });
    return;
  }
  const Unpacker tar(archive_read_support_format_tar, file.string(), most_bytes,
                     "this is not a zip file or a tar file, or it is damaged");
  tar.require(archive_read_open_filename(tar.handle(), file.c_str(), kBlockBytes) == ARCHIVE_OK);
  while (archive_entry* entry = tar.next()) {
    const char* name = archive_entry_pathname(entry);
    if (name != nullptr && archive_entry_filetype(entry) == AE_IFREG)
      visit(without_folders(name), [&] { return tar.read(); });
  }
}

}  // namespace swarmfit
