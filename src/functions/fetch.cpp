#include "src/functions/fetch.hpp"

#include <fmt/format.h>

#include <set>

#include "src/functions/cec2017.hpp"
#include "src/support/download.hpp"
#include "src/support/files.hpp"
#include "src/support/hash.hpp"
#include "src/support/names.hpp"
#include "src/support/zip.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAddress =
    "https://raw.githubusercontent.com/P-N-Suganthan/CEC2017-BoundContrained/"
    "2c54cad22f015e803edb09ea86d4c961f5bab644/CEC17_fast_pow-C%2B%2B.zip";
constexpr const char* kSha256 = "51e7f55dc5cddf263ec128771dee1db6a2d0e2816b3d650160eb51960f269a1e";
/// The archive has 3.7 MB, and its largest file 2.5 MB.
constexpr std::size_t kMostBytes = 16 << 20;

/// Contents by name, without folders.
using Files = std::map<std::string, std::string>;

std::set<std::string> wanted_names() {
  std::set<std::string> names;
  for (const CecCase& each : cec2017_cases())
    std::ranges::move(each.files(), std::inserter(names, names.end()));
  return names;
}

Files from_folder(const fs::path& folder) {
  Files files;
  for (const std::string& name : wanted_names()) {
    for (const char* inner : {"", "input_data", "CEC17_fast_pow/input_data"}) {
      const fs::path file = folder / inner / name;
      if (fs::is_regular_file(file) && fs::file_size(file) <= kMostBytes)
        files.try_emplace(name, read_text(file, "data file"));
    }
  }
  return files;
}

Files from_archive(const fs::path& file) {
  const std::set<std::string> wanted = wanted_names();
  ZipArchive archive(file);
  Files files;
  for (const std::string& entry : archive.names()) {
    const std::string name = entry.substr(entry.find_last_of("/\\") + 1);
    if (wanted.contains(name) && !files.contains(name)) files[name] = archive.read(entry, kMostBytes);
  }
  return files;
}

Files from_address(const std::string& address, const std::string& sha256) {
  // Never committed, so it is removed whatever happens.
  const AtomicFile draft(cec_folder() / "download");
  if (const std::string fault = download(address, draft.path(), kMostBytes); !fault.empty()) {
    throw std::runtime_error(fmt::format(
        "cannot download {} ({}); get the file another way, and run 'swarmfit fetch cec2017 --from FILE'",
        address, fault));
  }
  if (const std::string found = sha256_of(read_text(draft.path(), "download")); found != sha256) {
    throw InputError(fmt::format(
        "{}: the download has the SHA-256 hash {}, not the archive's {}, so nothing was installed; "
        "run 'swarmfit fetch cec2017' again, or give it a copy with --from",
        address, found, sha256));
  }
  return from_archive(draft.path());
}

/// Returns what was done, in words.
std::string install(const Files& files, const std::string& source) {
  std::set<std::string> sound;
  std::set<int> incomplete;
  for (const CecCase& each : cec2017_cases()) {
    const std::vector<std::string> names = each.files();
    std::vector<std::string> texts;
    for (const std::string& name : names) {
      if (files.contains(name)) texts.push_back(files.at(name));
    }
    if (texts.size() < names.size()) {
      incomplete.insert(each.dim);
    } else if (parse_cec_data(each, texts)) {
      sound.insert(names.begin(), names.end());
    } else {
      throw InputError(
          fmt::format("{}: one of {} is damaged or not of CEC2017, so nothing was installed; run 'swarmfit "
                      "fetch cec2017', or give it another copy",
                      source, listed(names)));
    }
  }
  if (sound.empty())
    throw InputError(source +
                     ": this has no CEC2017 data; give --from the organisers' archive, or the folder with "
                     "files such as M_1_D30.txt");
  for (const std::string& name : sound) write_atomically(cec_folder() / name, files.at(name));
  const std::string done =
      fmt::format("installed {} checked files in {}", sound.size(), cec_folder().string());
  return incomplete.empty()
             ? done
             : fmt::format("{}; this copy lacks files for D = {}", done, fmt::join(incomplete, ", "));
}

}  // namespace

void fetch_cec2017(const std::string& from, const std::string& sha256, const Observer& observer) {
  const auto note = [&](const std::string& text) {
    if (observer.note) observer.note(text);
  };
  require_writable_folder(cec_folder(), "name another folder in SWARMFIT_DATA");
  const bool remote = from.starts_with("https://") || from.starts_with("http://");
  if (remote) note("downloading " + from);
  note(install(remote                   ? from_address(from, sha256)
               : fs::is_directory(from) ? from_folder(from)
                                        : from_archive(from),
               from));
}

void fetch(const std::string& name, const std::string& from, const Observer& observer) {
  if (lower_case(name) != "cec2017")
    throw InputError(fmt::format("unknown data set '{}'; {}", name, suggestion(name, {"cec2017"})));
  fetch_cec2017(from.empty() ? kAddress : from, kSha256, observer);
}

}  // namespace swarmfit
