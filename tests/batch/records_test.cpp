#include <random>

#include "src/batch/checkpoint_store.hpp"
#include "swarmfit/error.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

constexpr RecordFormat kFormat{"test", 2};

std::map<std::uint32_t, std::string> read_records(const fs::path& file, RecordFormat format = kFormat) {
  std::map<std::uint32_t, std::string> records;
  RecordReader reader(file, format);
  reader.scan([&](const RecordPlace& place) {
    if (const auto body = reader.body(place.offset)) records[place.key.run] = *body;
  });
  return records;
}

TEST(Records, DamageCostsOnlyTheRecordsThatItTouches) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const TempDir folder;
    RecordWriter writer(folder.path(), kFormat);
    std::vector<std::string> bodies;
    std::vector<std::uint64_t> starts;
    for (std::uint32_t run = 0; run < 8; ++run) {
      std::string& body = bodies.emplace_back(random() % (trial % 10 == 0 ? 50'000 : 90), '\0');
      std::ranges::generate(body, [&] { return static_cast<char>(random()); });
      starts.push_back(writer.append({7, run, 1}, body).offset);
    }
    starts.push_back(writer.size());

    std::string bytes = read_file(writer.path());
    const std::size_t first = random() % bytes.size();
    const bool cut = trial % 3 == 0;
    const std::size_t end = cut ? bytes.size() : std::min(bytes.size(), first + 1 + random() % 60);
    for (std::size_t k = first; k < end; ++k) bytes[k] = static_cast<char>(bytes[k] ^ (1 + random() % 255));
    if (cut) bytes.resize(first);

    std::map<std::uint32_t, std::string> untouched;
    for (std::uint32_t run = 0; run < 8; ++run) {
      if (starts[run + 1] <= first || starts[run] >= end) untouched[run] = bodies[run];
    }
    EXPECT_EQ(read_records(folder.write("damaged", bytes)), untouched) << trial;
  }
}

TEST(Records, OfAnotherVersionAreRefused) {
  const TempDir folder;
  RecordWriter writer(folder.path(), {"test", 3});
  writer.append({7, 1, 1}, "later");
  EXPECT_THAT([&] { read_records(writer.path()); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("another version of swarmfit")));
}

RunState state_of(std::uint32_t run, int value) {
  return {{run, 1}, std::vector(100, static_cast<std::byte>(value))};
}

std::vector<fs::path> checkpoint_files(const TempDir& out) { return entries_of(out.path() / "checkpoints"); }

TEST(CheckpointStore, GivesTheLatestStatesToTheNextProcessFromFewFiles) {
  std::mt19937 random(2);
  const TempDir out;
  std::map<std::uint32_t, RunState> latest;
  for (int process = 0; process < 5; ++process) {
    CheckpointStore store(out.path());
    for (const auto& [run, state] : latest) EXPECT_EQ(store.load({7, run, 1}), state.bytes);
    for (int round = 0; round < 2; ++round) {
      for (std::uint32_t run = 1; run <= 8; run += 2) {
        const std::vector states{state_of(run, static_cast<int>(random())),
                                 state_of(run + 1, static_cast<int>(random()))};
        store.save(7, states);
        for (const RunState& state : states) latest[state.id.run] = state;
        EXPECT_LE(checkpoint_files(out).size(), 2);
      }
    }
  }
  CheckpointStore store(out.path());
  EXPECT_THAT(store.load({8, 1, 1}), testing::IsEmpty());
  for (const auto& [run, state] : latest) store.forget({7, run, 1});
  EXPECT_THAT(checkpoint_files(out), testing::IsEmpty());
}

TEST(CheckpointStore, FallsBackFromADamagedStateToTheOneBeforeOrToNone) {
  const TempDir out;
  CheckpointStore store(out.path());
  store.save(7, std::vector{state_of(1, 'a'), state_of(2, 'b')});
  store.save(7, std::vector{state_of(1, 'c')});
  const auto damage = [&](char letter) {
    for (const fs::path& file : checkpoint_files(out)) {
      std::string bytes = read_file(file);
      if (const std::size_t at = bytes.find(std::string(100, letter)); at != std::string::npos)
        bytes[at + 50] = '!';
      (void)out.write(file, bytes);
    }
    return CheckpointStore(out.path()).load({7, 1, 1});
  };
  EXPECT_EQ(damage('c'), state_of(1, 'a').bytes);
  EXPECT_THAT(damage('a'), testing::IsEmpty());
}

TEST(CheckpointStore, LeavesAFileThatAnotherProcessHasAddedTo) {
  const TempDir out;
  CheckpointStore first(out.path());
  first.save(7, std::vector{state_of(1, 'a')});
  CheckpointStore second(out.path());
  first.save(7, std::vector{state_of(2, 'b')});
  second.forget({7, 1, 1});
  EXPECT_EQ(CheckpointStore(out.path()).load({7, 2, 1}), state_of(2, 'b').bytes);
}

TEST(Files, OnlyTheFirstCreationOfAFileSucceeds) {
  const TempDir folder;
  EXPECT_TRUE(create_once(folder.path() / "file", "first"));
  EXPECT_FALSE(create_once(folder.path() / "file", "second"));
  EXPECT_EQ(read_file(folder.path() / "file"), "first");
  EXPECT_THAT(entries_of(folder.path()), ElementsAre(folder.path() / "file"));
}

TEST(Files, ADraftIsKeptWhileItsProcessMayLive) {
  const TempDir folder;
  const DraftFolder own(folder.path() / "merge");
  const fs::path recent = folder.write(".y.elsewhere.swarmfit-draft", "");
  const fs::path old = folder.write(".z.elsewhere.swarmfit-draft", "");
  fs::last_write_time(old, fs::last_write_time(old) - std::chrono::hours(25));
  remove_abandoned_drafts(folder.path());
  EXPECT_THAT(entries_of(folder.path()), ElementsAre(own.path(), recent));
}

}  // namespace
}  // namespace swarmfit::test
