#include "src/data/image_sets.hpp"

#include "src/data/refusal.hpp"
#include "src/support/hash.hpp"
#include "src/support/names.hpp"

namespace swarmfit {

ImageSet::ImageSet(Publication published, std::vector<File> parts)
    : publication(std::move(published)), files(std::move(parts)) {
  for (const File& file : files) publication.files.insert(file.name);
}

// The addresses and the archive's hash are those of TensorFlow Datasets. The files' hashes are of Debian's
// Fashion-MNIST, and otherwise those that several public download scripts agree on.
std::vector<ImageSet> image_sets() {
  constexpr std::size_t kMostIdxBytes = 64 << 20;  // The training images have 47 MB.
  // clang-format off
  return {
      {{.name = "mnist",
        .address = "https://storage.googleapis.com/cvdf-datasets/mnist/",
        .inner_folders = {"raw", "MNIST/raw"},
        .most_bytes = kMostIdxBytes},
       {{"train-images-idx3-ubyte", "ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db"},
        {"train-labels-idx1-ubyte", "65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5"},
        {"t10k-images-idx3-ubyte", "0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7"},
        {"t10k-labels-idx1-ubyte", "ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2"}}},
      {{.name = "fashion-mnist",
        .address = "http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/",
        .inner_folders = {"raw", "FashionMNIST/raw"},
        .most_bytes = kMostIdxBytes},
       {{"train-images-idx3-ubyte", "c59f468a2f672dc815687fe0f83887768d799fd8a3f3276145d20f83aa44d888"},
        {"train-labels-idx1-ubyte", "bad3541b69d912435c50bb6ba87bec294ff4f6a2e1246121d8633921760443d9"},
        {"t10k-images-idx3-ubyte", "5b4141f0afbad91edebe8549f8fcffe087ea10ca49f1dbef5c9a5cd8815ce37b"},
        {"t10k-labels-idx1-ubyte", "0402a96d92fd2663957122ceb108a494c5af83dab82d92729df917d7dec38c34"}}},
      {{.name = "cifar-10",
        .address = "https://www.cs.toronto.edu/~kriz/cifar-10-binary.tar.gz",
        .archive_sha256 = "c4a38c50a1bc5f3a1c5537f2155ab9d68f9f25eb1ed8d9ddda3db29a59bca1dd",
        .inner_folders = {"cifar-10-batches-bin"},
        .most_bytes = 192 << 20},  // The archive has 170 MB.
       {{"data_batch_1.bin", "cee916563c9f80d84e3cc88e17fdc0941787f1244f00a67874d45b261883ada5", "train.bin"},
        {"data_batch_2.bin", "a591ca11fa1708a91ee40f54b3da4784ccd871ecf2137de63f51ada8b3fa57ed", "train.bin"},
        {"data_batch_3.bin", "bbe8596564c0f86427f876058170b84dac6670ddf06d79402899d93ceea26f67", "train.bin"},
        {"data_batch_4.bin", "014e562d6e23c72197cc727519169a60359f5eccd8945ad5a09d710285ff4e48", "train.bin"},
        {"data_batch_5.bin", "755304fc0b379caeae8c14f0dac912fbc7d6cd469eb67a1029a08a39453a9add", "train.bin"},
        {"test_batch.bin", "8e2eb146ae340b09e24670f29cabc6326dba54da8789dab6768acf480273f65b"}}}};
  // clang-format on
}

void fetch_images(const ImageSet& set, const std::string& from, const Observer& observer) {
  const Publication& publication = set.publication;
  Files found = publication.obtain(from, observer);
  Files checked;
  for (const ImageSet::File& file : set.files) {
    const auto copy = found.extract(file.name);
    if (copy.empty())
      data::refuse(from,
                   "this lacks {}, so nothing was installed; give --from a folder or an archive with {}",
                   file.name, listed({publication.files.begin(), publication.files.end()}));
    if (sha256_of(copy.mapped()) != file.sha256)
      data::refuse(from,
                   "{} is damaged or not of {}, as its SHA-256 hash is not {}, so nothing was installed; "
                   "give --from another copy",
                   file.name, publication.name, file.sha256);
    checked[file.joined_into.empty() ? file.name : file.joined_into] += copy.mapped();
  }
  publication.install(checked, observer,
                      fmt::format("; the tables are '{0}' and '{0}-test'", publication.name));
}

}  // namespace swarmfit
