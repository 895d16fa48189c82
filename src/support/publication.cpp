#include "src/support/publication.hpp"

#include <fmt/core.h>

#include "src/support/download.hpp"
#include "src/support/files.hpp"
#include "src/support/hash.hpp"
#include "src/support/unpack.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

namespace fs = std::filesystem;

/// Gathers the files of a publication from wherever a copy is.
class Collector {
 public:
  Collector(const Publication& set, const Observer& observer) : set_(set), observer_(observer) {}

  Files collect(const std::string& from) && {
    const fs::path path(from);
    if (from.starts_with("https://") || from.starts_with("http://")) {
      set_.archive_sha256.empty() ? download_files(from) : download_archive(from);
    } else if (fs::is_directory(path)) {
      read_folder(path);
    } else if (fs::exists(path) && set_.files.contains(unpacked_name(path.filename()))) {
      read_folder(path.parent_path());
    } else {
      read_archive(path);
    }
    return std::move(files_);
  }

 private:
  static std::string unpacked_name(const fs::path& name) {
    return name.extension() == ".gz" ? name.stem() : name;
  }

  void offer(const std::string& name, const std::string& source, const std::function<std::string()>& read) {
    const std::string plain = unpacked_name(name);
    if (!set_.files.contains(plain) || files_.contains(plain)) return;
    files_[plain] = plain == name ? read() : gunzipped(read(), source, set_.most_bytes);
  }

  void read_folder(const fs::path& folder) {
    std::vector<std::string> places = set_.inner_folders;
    places.insert(places.begin(), "");
    for (const std::string& inner : places) {
      for (const std::string& name : set_.files) {
        for (const fs::path& file : {folder / inner / name, folder / inner / (name + ".gz")}) {
          if (fs::is_regular_file(file) && fs::file_size(file) <= set_.most_bytes)
            offer(file.filename(), file, [&] { return read_text(file, "data file"); });
        }
      }
    }
  }

  void read_archive(const fs::path& file) {
    visit_archive(file, set_.most_bytes, [&](const std::string& name, const auto& read) {
      offer(name, fmt::format("{} in {}", name, file.string()), read);
    });
  }

  /// The draft is never committed, so it is removed whatever happens.
  [[nodiscard]] std::string download_into(const AtomicFile& draft, const std::string& address) const {
    if (observer_.note) observer_.note("downloading " + address);
    if (const std::string fault = download(address, draft.path(), set_.most_bytes); !fault.empty()) {
      throw std::runtime_error(fmt::format(
          "cannot download {} ({}); get a copy another way, and run 'swarmfit fetch {} --from {}'", address,
          fault, set_.name, set_.archive_sha256.empty() ? "FOLDER" : "FILE"));
    }
    return read_text(draft.path(), "download");
  }

  void download_files(const std::string& folder) {
    for (const std::string& name : set_.files) {
      const std::string address = fmt::format("{}{}{}.gz", folder, folder.ends_with('/') ? "" : "/", name);
      offer(name + ".gz", address,
            [&] { return download_into(AtomicFile(set_.folder() / "download"), address); });
    }
  }

  void download_archive(const std::string& address) {
    const AtomicFile draft(set_.folder() / "download");
    if (const std::string found = sha256_of(download_into(draft, address)); found != set_.archive_sha256) {
      throw InputError(fmt::format(
          "{}: the download has the SHA-256 hash {}, not the archive's {}, so nothing was installed; "
          "run 'swarmfit fetch {}' again, or give it a copy with --from",
          address, found, set_.archive_sha256, set_.name));
    }
    read_archive(draft.path());
  }

  const Publication& set_;
  const Observer& observer_;
  Files files_;
};

}  // namespace

fs::path Publication::folder() const { return data_folder() / name; }

Files Publication::obtain(const std::string& from, const Observer& observer) const {
  require_writable_folder(folder(), "name another folder in SWARMFIT_DATA");
  return Collector(*this, observer).collect(from);
}

void Publication::install(const Files& checked, const Observer& observer, const std::string& remark) const {
  for (const auto& [file, bytes] : checked) write_atomically(folder() / file, bytes);
  if (observer.note)
    observer.note(
        fmt::format("installed {} checked files in {}{}", checked.size(), folder().string(), remark));
}

}  // namespace swarmfit
