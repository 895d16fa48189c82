#include "src/data/image_sets.hpp"

#include "src/study/plan.hpp"
#include "swarmfit/fetch.hpp"
#include "tests/cli/program.hpp"
#include "tests/data/table_fixture.hpp"
#include "tests/support/cec_data.hpp"
#include "tests/support/loopback_server.hpp"

namespace swarmfit::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

/// The real sets with tiny files in `copy`, and those files' hashes.
class ImageSets : public Program {
 protected:
  [[nodiscard]] std::string sha256(const std::string& file) const {
    return shell("sha256sum " + file).out.substr(0, 64);
  }

  template <class Contents>
  [[nodiscard]] ImageSet small(const std::string& name, const std::string& inside, Contents contents) const {
    const std::vector<ImageSet> sets = image_sets();
    ImageSet set = *std::ranges::find(sets, name, [](const ImageSet& each) { return each.publication.name; });
    for (std::size_t k = 0; k < set.files.size(); ++k)
      set.files[k].sha256 = sha256(folder.write(inside + set.files[k].name, contents(k)));
    return set;
  }

  [[nodiscard]] ImageSet small_mnist() const {
    const std::string images = "\0\0\x08\x03\0\0\0\x02\0\0\0\x01\0\0\0\x02"s;
    const std::string labels = "\0\0\x08\x01\0\0\0\x02"s;
    const Names files{images + "\1\2\3\4", labels + "\7\5", images + "\5\6\7\xFF", labels + "\5\7"};
    return small("mnist", "copy/", [&](std::size_t k) { return files[k]; });
  }

  [[nodiscard]] ImageSet small_cifar() const {
    return small("cifar-10", "copy/cifar-10-batches-bin/", [](std::size_t k) {
      return std::string(3073, static_cast<char>(k)) + std::string(3073, '\x09');
    });
  }

  void install(const ImageSet& set, const std::string& copy) const {
    fs::remove_all(folder.path() / "data");
    fetch_images(set, copy.starts_with("http") ? copy : (folder.path() / copy).string(), {});
  }

  /// Also checks that nothing was installed.
  [[nodiscard]] std::string fault(const ImageSet& set, const std::string& copy) const {
    std::string message = refusal_of([&] { install(set, copy); });
    EXPECT_TRUE(fs::is_empty(set.publication.folder()));
    return message;
  }

  const DataFolder data{folder.path() / "data"};
};

TEST_F(ImageSets, AnyFormOfACopyGivesTheTablesByName) {
  const ImageSet set = small_mnist();
  ASSERT_EQ(
      shell("mkdir -p torch/MNIST; cp -r copy torch/MNIST/raw; gzip torch/MNIST/raw/*; tar czf a.tgz copy; "
            "tar cf a.tar torch; cmake -E tar cf a.zip --format=zip torch")
          .status,
      0);
  for (const char* copy :
       {"copy", "torch", "torch/MNIST/raw/train-images-idx3-ubyte.gz", "a.tgz", "a.tar", "a.zip"}) {
    SCOPED_TRACE(copy);
    install(set, copy);
    const Dataset training = load_dataset(from("mnist"));
    EXPECT_EQ(training.inputs, (Values{1, 2, 3, 4}));
    EXPECT_EQ(training.schema.classes, (Names{"7", "5"}));
    EXPECT_EQ(load_inputs({"mnist-test"}, training.schema).inputs, (Values{5, 6, 7, 255}));
  }
}

TEST_F(ImageSets, AMirrorServesEachFileGzipped) {
  ImageSet set = small_mnist();
  set = {{.name = "mnist", .most_bytes = 1000}, {set.files[0]}};
  const LoopbackServer server(shell("gzip -c copy/train-images-idx3-ubyte").out);
  std::vector<std::string> notes;
  fetch_images(set, server.address(), {.note = [&](const std::string& note) { notes.push_back(note); }});
  EXPECT_EQ(notes.at(0), "downloading " + server.address() + "/train-images-idx3-ubyte.gz");
  EXPECT_EQ(shell("ls -A data/mnist; cmp data/mnist/* copy/train-images-idx3-ubyte 2>&1").out,
            "train-images-idx3-ubyte\n");
}

TEST_F(ImageSets, CifarsBatchesAreJoinedInOrder) {
  ImageSet set = small_cifar();
  const std::string archive = shell("cd copy; tar cz cifar-10-batches-bin | tee ../c.tar.gz").out;
  EXPECT_THAT(fault(set, LoopbackServer(archive).address()), HasSubstr("not the archive's c4a38c50"));
  set.publication.archive_sha256 = sha256("c.tar.gz");
  const LoopbackServer server(archive);
  for (const std::string& copy : {server.address(), "c.tar.gz"s, "copy"s}) {
    install(set, copy);
    const Dataset training = load_dataset(from("cifar-10", with({}, {}, Task::classification)));
    EXPECT_EQ(training.rows, 10);
    EXPECT_EQ(training.schema.classes, (Names{"0", "9", "1", "2", "3", "4"}));
    EXPECT_EQ(load_dataset(from("cifar-10-test")).schema.classes, (Names{"5", "9"}));
  }
}

TEST_F(ImageSets, ABadCopyInstallsNothing) {
  ImageSet set = small_mnist();
  ASSERT_EQ(
      shell("tar c copy | head -c 1030 >cut.tar; cp -r copy changed; cp -r copy short; cp -r copy large; "
            "echo >>changed/t10k-labels-idx1-ubyte; rm copy/t10k-images*; gzip short/*; truncate -s -12 "
            "short/train-i*; "
            "truncate -s 5000 large/train-i*; tar czf large.tgz large; gzip large/*")
          .status,
      0);
  set.publication.most_bytes = 1000;
  EXPECT_THAT(fault(set, "changed"), HasSubstr("t10k-labels-idx1-ubyte is damaged or not of mnist"));
  EXPECT_THAT(fault(set, "copy"), HasSubstr("lacks t10k-images-idx3-ubyte"));
  EXPECT_THAT(fault(set, "short"), HasSubstr("train-images-idx3-ubyte.gz: the file is damaged or cut short"));
  EXPECT_THAT(fault(set, "cut.tar"), HasSubstr("damaged"));
  for (const char* copy : {"large", "large.tgz"})
    EXPECT_THAT(fault(set, copy), HasSubstr("more than 1000 bytes"));
}

TEST_F(ImageSets, AFailedDownloadNamesTheWayRound) {
  const LoopbackServer server("", "404 Not Found");
  const Reply reply = swarmfit("fetch mnist --from " + server.address());
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.err, HasSubstr("swarmfit fetch mnist --from FOLDER"));
  EXPECT_TRUE(fs::is_empty(folder.path() / "data/mnist"));
}

TEST_F(ImageSets, OneThatIsNotFetchedNamesTheCommand) {
  const std::string listed = swarmfit("list").out;
  for (const ImageSet& set : image_sets()) {
    const std::string& name = set.publication.name;
    for (const std::string& table : {name, name + "-test"}) {
      const Reply reply = swarmfit("train " + table + " --out model");
      EXPECT_EQ(reply.status, 2);
      EXPECT_THAT(reply.err, HasSubstr("run 'swarmfit fetch " + name + "'"));
      EXPECT_THAT(listed, testing::ContainsRegex(" " + table + " +after 'fetch"));
    }
  }
}

TEST_F(ImageSets, TheShippedStudyNeedsOnlyItsData) {
  Study study = Study::load(project_file("configs/fashion-mnist.toml"));
  EXPECT_THAT(refusal_of([&] { return Plan{study}; }),
              AllOf(HasSubstr("fashion-mnist.toml:"), HasSubstr("swarmfit fetch fashion-mnist")));
  study.set("data", "digits", "");
  EXPECT_NO_THROW(Plan{study});
}

TEST_F(ImageSets, DebiansFashionMnistPassesItsChecksums) {
  const std::string debian = "/usr/share/datasets/fashion-mnist";
  if (!fs::exists(debian)) GTEST_SKIP() << "dataset-fashion-mnist is not installed";
  EXPECT_THAT(refusal_of([&] { fetch("mnist", debian); }), HasSubstr("not of mnist"));
  fetch("Fashion-MNIST", debian);
  const Dataset test = load_dataset(from("fashion-mnist-test"));
  EXPECT_EQ(test.schema.features.size(), 784);
  for (int label = 0; label < 10; ++label) EXPECT_EQ(std::ranges::count(test.labels, label), 1000);
}

}  // namespace
}  // namespace swarmfit::test
