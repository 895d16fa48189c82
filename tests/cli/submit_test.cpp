// `submit` and its scripts, around stand-ins for Slurm's commands. scripts/test-slurm has the real ones.
#include "tests/cli/program.hpp"

namespace swarmfit::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Submit : public Program {
 protected:
  void SetUp() override {
    (void)folder.write("s.toml",
                       "algorithms = ['gwo']\nruns = 8\niterations = 5\n[[problem]]\ndata = 'iris'\n"
                       "[slurm]\ntasks = 4\npartition = 'short'\nsetup = ['echo one, two']\n");
    stand_in("sbatch", "echo \"$*\" >>calls; echo 'sbatch: a warning' >&2; echo '41;cluster'");
    stand_in("squeue", "");
    stand_in("scontrol", "");
  }

  void stand_in(const std::string& name, const std::string& body) const {
    std::filesystem::permissions(folder.write("bin/" + name, "#!/bin/sh\n" + body),
                                 std::filesystem::perms::owner_all);
  }

  [[nodiscard]] Reply on_cluster(const std::string& command) const {
    return shell("PATH=$PWD/bin:$PATH; " + command);
  }
  [[nodiscard]] Reply submit(const std::string& flags) const {
    return on_cluster("\"$swarmfit_program\" submit s.toml " + flags);
  }
};

TEST_F(Submit, ADryRunPrintsBothScriptsAndLeavesNoTrace) {
  const Reply reply = submit(
      "--dry-run --account 'a \"b\"' --time 1:00:00 --memory 2G --gpus a100:2 --threads 3 --parallel 2 "
      "--partition long --setup 'module load x' --setup 'echo a,b' --sbatch=--exclusive "
      "--sbatch='--comment=#1'");
  EXPECT_EQ(reply.status, 0) << reply.err;
  for (const char* line : {"--array=0-3%2", "--partition=long", R"(--account="a \"b\"")", "--time=1:00:00",
                           "--mem=2G", "--gres=gpu:a100:2", "--cpus-per-task=3", "--signal=B:USR1@180",
                           "--requeue", "--exclusive", "--comment=\"#1\"", "--open-mode=append"})
    EXPECT_THAT(reply.out, HasSubstr(std::string("\n#SBATCH ") + line + "\n"));
  EXPECT_THAT(reply.out, AllOf(HasSubstr("\nmodule load x\necho a,b\n"), Not(HasSubstr("one, two")),
                               Not(HasSubstr("threads"))));
  EXPECT_THAT(reply.out.substr(reply.out.rfind("#!/bin/bash")),
              AllOf(HasSubstr(" report "), Not(HasSubstr("--gres"))));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "results") ||
               std::filesystem::exists(folder.path() / "calls"));
}

TEST_F(Submit, TheScriptDoesTheStudyAsSubmittedWhateverItsNames) {
  setenv("odd", "it's \"odd\" $(touch expanded) `touch expanded`;*", 1);
  const Reply reply = submit(R"(--out "$odd" --name "$odd" --tasks 2)");
  EXPECT_EQ(reply.out, "Queued array 41 with 2 tasks\nQueued report 41\n") << reply.err;
  EXPECT_THAT(read_file(folder.path() / "calls"), HasSubstr("\n--parsable --dependency=afterany:41 "));
  const Reply tasks = shell(R"("$swarmfit_program" run s.toml --out local --name "$odd" && rm s.toml &&
    for task in 0 1; do SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID=$task bash "$odd/slurm/array.sh" || exit; done &&
    cmp local/curves.csv "$odd/curves.csv")");
  EXPECT_EQ(tasks.status, 0) << tasks.err;
  EXPECT_THAT(tasks.err, HasSubstr("4 runs on cpu (1 x "));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "expanded"));
}

TEST_F(Submit, AWarnedTaskRequeuesItselfUpToTheLimit) {
  ASSERT_EQ(submit("--out r --iterations 1e9 --requeues 1").status, 0);
  stand_in("scontrol", "echo \"$*\" >>requeues");
  for (const std::string restarts : {"0", "1"}) {
    const Reply reply = on_cluster("rm -rf r/journals; SLURM_RESTART_COUNT=" + restarts + R"sh( \
      SLURM_ARRAY_JOB_ID=41 SLURM_ARRAY_TASK_ID=2 bash r/slurm/array.sh & task=$!
      while kill -0 $task && [ ! -d r/journals ]; do sleep 0.01; done; kill -USR1 $task; wait $task)sh");
    EXPECT_EQ(reply.status, 138) << reply.err;
    EXPECT_EQ(read_file(folder.path() / "requeues"), "requeue 41_2\n");
  }
}

TEST_F(Submit, QueuesOnlyWhatIsNeitherDoneNorQueued) {
  ASSERT_EQ(swarmfit("run s.toml --out r --shard 1/4").status, 0);
  EXPECT_EQ(submit("--out r").status, 0);
  EXPECT_THAT(read_file(folder.path() / "r/slurm/array.sh"), HasSubstr("--array=0,2-3\n"));
  stand_in("squeue", R"(name=$(sed -n 's/.*--job-name=//p' r/slurm/array.sh)
    printf '%s\n' "$name 40 0 COMPLETING" "$name 40 3 PENDING" 'other 9 2 RUNNING')");
  EXPECT_THAT(submit("--out r --dry-run").out, HasSubstr("--array=0,2\n"));
  EXPECT_THAT(submit("--out r --runs 9").err, HasSubstr("'scancel 40'"));
  EXPECT_THAT(submit("--out r --seed 9").err, HasSubstr("seed was 1 and is now 9"));
  EXPECT_EQ(submit("--out ./r/").status, 0);
  EXPECT_THAT(read_file(folder.path() / "calls"), HasSubstr("--dependency=afterany:40:41 "));
}

TEST_F(Submit, KeepsWithinTheArrayLimit) {
  stand_in("scontrol", "echo 'MaxArraySize            = 3'");
  EXPECT_THAT(submit("--dry-run").out, AllOf(HasSubstr("--array=0-2\n"), HasSubstr("_ID/3\"")));
  stand_in("scontrol", "echo 'MaxArraySize = 900'; echo 'SchedulerParameters = defer,max_array_tasks=2,x=7'");
  EXPECT_THAT(submit("--dry-run").out, HasSubstr("--array=0-1\n"));
}

TEST_F(Submit, BadRequestsGetStatus2) {
  const std::map<std::string, std::string> cases = {{"--time 2h", "--time: 'time' cannot be 2h"},
                                                    {"--memory lots", "such as 500M or 8G"},
                                                    {"--partition 'a\n#SBATCH --x'", "write it on one line"},
                                                    {"--gpus 0 --device cuda", "the study runs on a GPU"},
                                                    {"--gpus 1 --device cpu", "would leave the GPUs idle"},
                                                    {"--sbatch=--array=5", "swarmfit sets --array itself"},
                                                    {"--sbatch='-w node'", "is no option"},
                                                    {"--out 'a\\b'", "cannot keep logs"},
                                                    {"--out bin", "the folder holds other files"}};
  for (const auto& [flags, message] : cases) {
    const Reply reply = submit(flags);
    EXPECT_EQ(reply.status, 2) << flags;
    EXPECT_THAT(reply.err, HasSubstr(message));
  }
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "calls"));
  EXPECT_THAT(shell("PATH=/absent \"$swarmfit_program\" submit s.toml").err,
              HasSubstr("sbatch is not on the PATH"));
  stand_in("sbatch", "echo 'sbatch: error: no such account' >&2; exit 1");
  EXPECT_THAT(submit("").err, HasSubstr("no such account"));
}

}  // namespace
}  // namespace swarmfit::test
