#pragma once

#include "src/support/publication.hpp"

namespace swarmfit {

/// An image data set that `fetch` installs. `builtin_tables` names the installed files.
struct ImageSet {
  struct File {
    std::string name;
    std::string sha256;            ///< After unpacking, since copies differ in how they were gzipped.
    std::string joined_into = {};  ///< The installed file, if that has another name.
  };

  ImageSet(Publication published, std::vector<File> parts);

  Publication publication;
  std::vector<File> files;
};

std::vector<ImageSet> image_sets();

/// Installs all of its files from the copy at `from`, or none. Throws as `Publication::obtain` does.
void fetch_images(const ImageSet& set, const std::string& from, const Observer& observer);

}  // namespace swarmfit
