#include "tests/cli/program.hpp"

#include "src/support/json.hpp"

namespace swarmfit::test {
namespace {

using testing::HasSubstr;

TEST_F(Program, RunPrintsASummaryAndLogsPlainLines) {
  const Reply reply =
      swarmfit("run \"$configs/iris.toml\" --runs 2 --iterations 5 --bounds -1,1 --set pso.pull=1");
  EXPECT_EQ(reply.status, 0) << reply.err;
  EXPECT_EQ(std::ranges::count(reply.out, '\n'), 6);
  EXPECT_THAT(reply.out, testing::ContainsRegex("iris +archimedes +cpu +2 +240 "));
  EXPECT_THAT(reply.err, HasSubstr("10 runs on cpu"));
  EXPECT_EQ(reply.err.find_first_of("\r\033"), std::string::npos);
  EXPECT_EQ(timeless_runs(folder.path() / "results/iris").size(), 10);
}

TEST_F(Program, TrainThenPredictGivesTheUsersLabels) {
  (void)folder.write(
      "sizes.csv",
      "height;kind\n1,5;=small\n2,5;=small\n1,1;=small\n2,2;=small\n8,5;big one\n9,5;big one\n7,5;big one\n");
  const Reply trained = swarmfit("train sizes.csv --out model --algorithm pso --iterations 30");
  EXPECT_EQ(trained.status, 0) << trained.err;
  EXPECT_THAT(trained.out, testing::ContainsRegex("held out .* 100.0%"));
  (void)folder.write("new.csv", "height\n9.1\n1.2\n");
  EXPECT_EQ(swarmfit("predict model/model.json new.csv").out, "prediction\nbig one\n'=small\n");
}

TEST_F(Program, ListNamesTheAlgorithms) {
  const Json json = Json::parse(swarmfit("list --json").out);
  std::vector<std::string> names;
  for (const Json& algorithm : json["algorithms"]) names.push_back(algorithm["name"]);
  EXPECT_THAT(names, testing::IsSupersetOf({"hgs", "gwo", "archimedes", "aquila", "arithmetic", "pso",
                                            "random", "abc", "lshade"}));
  EXPECT_THAT(swarmfit("list").out, testing::AllOf(HasSubstr("inertia = 0.7298438"), HasSubstr("no cuda")));
}

TEST_F(Program, BadInputGetsOneMessageAndStatus2BeforeAnyWork) {
  (void)folder.write("ragged.csv", "a,b,c\n1,2,x\n3,4\n5,6,y\n");
  (void)folder.write("words.csv", "a,b,c\n1,2,x\n3,four,y\n5,6,y\n");
  const std::map<std::string, std::string> cases = {
      {"run \"$configs/iris-gemm.toml\"", "iris-gemm.toml:7: cuda was asked for"},
      {"run \"$configs/iris.toml\" --algorithms gwo,psso",
       "--algorithms: unknown algorithm 'psso'; did you mean 'pso'?"},
      {"run \"$configs/iris.toml\" --rnus 3", "unknown flag '--rnus'; did you mean '--runs'?"},
      {"run \"$configs/iris.toml\" --hidden 3 4", "unexpected '4'"},
      {"run \"$configs/iris.toml\" --test 0.2 --folds 3", "not both"},
      {"run absent.toml", "absent.toml: cannot read the study file"},
      {"timing \"$configs/iris.toml\" --device cuda", "--device: cuda was asked for"},
      {"timing \"$configs/iris.toml\" --device cpu --sweep agnets", "did you mean 'agents'?"},
      {"timing \"$configs/iris.toml\" --device cpu --sweep agents=40,2", "cannot be 2"},
      {"run \"$configs/iris.toml\" --shard 4/4", "--shard: '4/4' is no shard"},
      {"status absent", "absent: there is no study.json here"},
      {"run", "STUDY is required"},
      {"trian iris", "did you mean 'train'?"},
      {"train ragged.csv", "ragged.csv:3:"},
      {"train words.csv", "words.csv:3:"},
      {"train iris --hidden 3000,3000 --agents 10000", "fewer agents"},
      {"predict ragged.csv words.csv", "not a swarmfit model"},
  };
  for (const auto& [words, message] : cases) {
    const Reply reply = swarmfit(words);
    EXPECT_EQ(reply.status, 2) << words;
    EXPECT_THAT(reply.err, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(reply.err, '\n'), 1) << reply.err;
    EXPECT_EQ(reply.out, "");
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "results"));
  }
}

TEST_F(Program, SelftestPassesAndSaysThatItSawNoGpu) {
  const Reply reply = swarmfit("selftest");
  EXPECT_EQ(reply.status, 0) << reply.out;
  EXPECT_THAT(reply.out, testing::ContainsRegex("cpu portable +batch-mates +[0-9]+ +ok"));
  EXPECT_THAT(reply.err, HasSubstr("no GPU was checked"));
}

TEST_F(Program, TimingWithoutAGpuTimesTheCpuAndWritesNothingUnasked) {
  const Reply reply =
      swarmfit("timing \"$configs/iris-gemm.toml\" --runs 2 --iterations 3 --threads 2 --repeats 2");
  EXPECT_EQ(reply.status, 0) << reply.err;
  EXPECT_THAT(reply.out, testing::ContainsRegex("all +all +cpu +2 "));
  EXPECT_THAT(reply.err, HasSubstr("only the CPU is timed: "));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST_F(Program, ADryRunShowsTheJobs) {
  const Reply reply = swarmfit("run \"$configs/iris.toml\" --dry-run --hidden 9/4,4 --shard 0/2");
  EXPECT_EQ(reply.status, 0) << reply.err;
  EXPECT_THAT(reply.out, testing::ContainsRegex("iris .hidden=4-4. +pso +cpu +55 +20040 +30 +15 "));
  EXPECT_THAT(reply.out, testing::ContainsRegex("150 runs to do: roughly [0-9.]+ s, .* of memory"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "results"));
}

TEST_F(Program, ARunTooLargeForMemoryIsRefused) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "sanitizers cannot start under a memory limit";
#endif
  const Reply reply =
      shell(R"(ulimit -v 500000; "$swarmfit_program" run "$configs/iris.toml" --hidden 1000 --agents 50000)");
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err, HasSubstr("--hidden: hgs on iris: one run needs 1.6 GB of memory"));
}

TEST_F(Program, OutputThatCannotBeWrittenIsAFailure) {
  const Reply reply = swarmfit("list >/dev/full");
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.err, HasSubstr("No space left"));
}

}  // namespace
}  // namespace swarmfit::test
