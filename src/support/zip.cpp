#include "src/support/zip.hpp"

#include <fmt/core.h>
#include <minizip/unzip.h>

#include "swarmfit/error.hpp"

namespace swarmfit {

ZipArchive::ZipArchive(const std::filesystem::path& file)
    : file_(file.string()), handle_(unzOpen64(file.c_str()), unzClose) {
  require(handle_ != nullptr);
}

void ZipArchive::require(bool sound) const {
  if (!sound) throw InputError(file_ + ": this is not a zip file, or it is damaged; get another copy");
}

std::vector<std::string> ZipArchive::names() {
  std::vector<std::string> names;
  for (int status = unzGoToFirstFile(handle_.get()); status != UNZ_END_OF_LIST_OF_FILE;
       status = unzGoToNextFile(handle_.get())) {
    char name[256] = {};
    require(status == UNZ_OK && unzGetCurrentFileInfo64(handle_.get(), nullptr, name, sizeof name - 1,
                                                        nullptr, 0, nullptr, 0) == UNZ_OK);
    names.emplace_back(name);
  }
  return names;
}

std::string ZipArchive::read(const std::string& name, std::size_t most_bytes) {
  constexpr int kMatchCase = 1;
  unz_file_info64 info{};
  require(unzLocateFile(handle_.get(), name.c_str(), kMatchCase) == UNZ_OK &&
          unzGetCurrentFileInfo64(handle_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK);
  if (info.uncompressed_size > most_bytes)
    throw InputError(fmt::format("{}: {} unpacks to more than {} bytes, which is too large; get another copy",
                                 file_, name, most_bytes));
  std::string bytes(info.uncompressed_size, '\0');
  // Closing checks the CRC.
  require(unzOpenCurrentFile(handle_.get()) == UNZ_OK &&
          unzReadCurrentFile(handle_.get(), bytes.data(), bytes.size()) == std::ssize(bytes) &&
          unzCloseCurrentFile(handle_.get()) == UNZ_OK);
  return bytes;
}

}  // namespace swarmfit
