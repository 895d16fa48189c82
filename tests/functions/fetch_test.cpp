#include "src/functions/fetch.hpp"

#include "src/support/hash.hpp"
#include "swarmfit/error.hpp"
#include "swarmfit/fetch.hpp"
#include "swarmfit/functions.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/cec_data.hpp"
#include "tests/support/loopback_server.hpp"

namespace swarmfit::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Fetch : public Program {
 protected:
  [[nodiscard]] std::vector<std::string> installed() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder.path() / "data/cec2017"))
      names.push_back(entry.path().filename());
    return names;
  }

  const DataFolder data{folder.path() / "data"};
};

/// With a small copy laid out like the organisers' archive, as `copy` and `copy.zip`.
class FetchData : public Fetch {
 protected:
  void SetUp() override {
    if (cec_files().empty()) GTEST_SKIP() << kNoCecFiles;
    for (const std::string& name : kNames) (void)folder.write(kInside + name, read_file(cec_files() / name));
    (void)folder.write("copy/CEC17_fast_pow/main.exe", "not data");
    ASSERT_EQ(shell("cd copy; cmake -E tar cf ../copy.zip --format=zip CEC17_fast_pow").status, 0);
  }

  void expect_installed() const {
    EXPECT_THAT(installed(), testing::UnorderedElementsAreArray(kNames));
    EXPECT_EQ(BenchmarkFunction("cec2017/F11", 10).minimum(), 1100);
  }

  static void change_a_digit(const fs::path& file) {
    std::string text = read_file(file);
    text[text.find('.') + 3] ^= 1;
    std::ofstream(file) << text;
  }

  static inline const std::string kInside = "copy/CEC17_fast_pow/input_data/";
  static inline const std::vector<std::string> kNames{"shift_data_11.txt", "M_11_D10.txt",
                                                      "shuffle_data_11_D10.txt"};
};

TEST(Sha256, HasItsPublishedCheckValue) {
  EXPECT_EQ(sha256_of("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_F(Fetch, RefusesADownloadWithAnotherHash) {
  const LoopbackServer server("<html>Sign in to this network</html>");
  const Reply reply = swarmfit("fetch cec2017 --from " + server.address());
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err, HasSubstr("not the archive's 51e7f55d"));
  EXPECT_THAT(installed(), testing::IsEmpty());
}

TEST_F(Fetch, AFailedDownloadNamesTheWayRound) {
  const LoopbackServer server("", "404 Not Found");
  const Reply reply = swarmfit("fetch cec2017 --from " + server.address());
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.err, AllOf(HasSubstr("404"), HasSubstr("--from FILE")));
  EXPECT_THAT(installed(), testing::IsEmpty());
}

TEST_F(Fetch, RefusesWhatIsNoCopyOfTheData) {
  EXPECT_THAT([&] { fetch("cec2017", folder.write("x.zip", "text")); },
              ThrowsMessage<InputError>(HasSubstr("not a zip file")));
  EXPECT_THAT([&] { fetch("cec2017", folder.path()); },
              ThrowsMessage<InputError>(HasSubstr("no CEC2017 data")));
  EXPECT_THAT([&] { fetch("cec2017", folder.path() / "y"); },
              ThrowsMessage<InputError>(HasSubstr("no such file")));
  EXPECT_THAT([&] { fetch("cec2071", folder.path()); },
              ThrowsMessage<InputError>(HasSubstr("did you mean 'cec2017'")));
}

TEST_F(Fetch, MissingDataNamesTheCommand) {
  const Reply reply = swarmfit("run \"$configs/cec2017.toml\" --out results");
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err,
              AllOf(HasSubstr("shift_data_1.txt is missing"), HasSubstr("swarmfit fetch cec2017")));
  EXPECT_FALSE(fs::exists(folder.path() / "results"));
}

TEST_F(FetchData, DownloadsAndInstallsOnlyTheData) {
  const std::string archive = read_file(folder.path() / "copy.zip");
  const LoopbackServer server(archive);
  Publication copy = cec2017_publication();
  copy.archive_sha256 = shell("sha256sum copy.zip").out.substr(0, 64);
  fetch_cec2017(copy, server.address(), {});
  expect_installed();
}

TEST_F(FetchData, TakesAnArchive) {
  const Reply reply = swarmfit("fetch cec2017 --from copy.zip");
  EXPECT_THAT(reply.err, AllOf(HasSubstr("installed 3 checked files"), HasSubstr("lacks files for D = ")));
  expect_installed();
}

TEST_F(FetchData, TakesAFolderWithOtherLineEndings) {
  ASSERT_EQ(shell("sed -i 's/\\r//' " + kInside + "*").status, 0);
  fetch("CEC2017", folder.path() / "copy");
  expect_installed();
}

TEST_F(FetchData, OneChangedDigitIsNoticedAndMended) {
  fetch("cec2017", folder.path() / "copy.zip");
  change_a_digit(folder.path() / "data/cec2017/M_11_D10.txt");
  EXPECT_THAT([] { BenchmarkFunction("cec2017/F11", 10); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("damaged"), HasSubstr("swarmfit fetch cec2017"))));
  fetch("cec2017", folder.path() / "copy.zip");
  expect_installed();
}

TEST_F(FetchData, ADamagedCopyReplacesNothing) {
  fetch("cec2017", folder.path() / "copy");
  change_a_digit(folder.path() / kInside / "shift_data_11.txt");
  EXPECT_THAT([&] { fetch("cec2017", folder.path() / "copy"); },
              ThrowsMessage<InputError>(HasSubstr("nothing was installed")));
  expect_installed();
}

}  // namespace
}  // namespace swarmfit::test
