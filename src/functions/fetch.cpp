#include "src/functions/fetch.hpp"

#include <fmt/format.h>

#include "src/functions/cec2017.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {

Publication cec2017_publication() {
  Publication publication{
      .name = "cec2017",
      .address =
          "https://raw.githubusercontent.com/P-N-Suganthan/CEC2017-BoundContrained/"
          "2c54cad22f015e803edb09ea86d4c961f5bab644/CEC17_fast_pow-C%2B%2B.zip",
      .archive_sha256 = "51e7f55dc5cddf263ec128771dee1db6a2d0e2816b3d650160eb51960f269a1e",
      .inner_folders = {"input_data", "CEC17_fast_pow/input_data"},
      .most_bytes = 16 << 20};  // The archive has 3.7 MB, and its largest file 2.5 MB.
  for (const CecCase& each : cec2017_cases())
    std::ranges::move(each.files(), std::inserter(publication.files, publication.files.end()));
  return publication;
}

void fetch_cec2017(const Publication& publication, const std::string& from, const Observer& observer) {
  const Files files = publication.obtain(from, observer);
  Files sound;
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
      for (const std::string& name : names) sound.insert(*files.find(name));
    } else {
      throw InputError(
          fmt::format("{}: one of {} is damaged or not of CEC2017, so nothing was installed; run 'swarmfit "
                      "fetch cec2017', or give it another copy",
                      from, listed(names)));
    }
  }
  if (sound.empty())
    throw InputError(from +
                     ": this has no CEC2017 data; give --from the organisers' archive, or the folder with "
                     "files such as M_1_D30.txt");
  publication.install(sound, observer,
                      incomplete.empty()
                          ? ""
                          : fmt::format("; this copy lacks files for D = {}", fmt::join(incomplete, ", ")));
}

}  // namespace swarmfit
