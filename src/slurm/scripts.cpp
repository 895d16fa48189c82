#include "src/slurm/scripts.hpp"

#include <fmt/format.h>

#include "src/slurm/queue.hpp"
#include "src/support/hash.hpp"
#include "src/support/names.hpp"
#include "src/support/shell.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

// The study is in the script, so that editing its file changes nothing in the queue. The requeue names the
// task, since the last task's own job number stands for the whole array.
constexpr const char* kTask =
    R"sh(# Slurm sends USR1 to this shell ahead of the time limit. The program then saves its work, and exits with 138.
trap 'kill -USR1 $!' USR1
trap 'kill -TERM $!' TERM
{program} run /dev/stdin --out {out} --shard "$SLURM_ARRAY_TASK_ID/{shards}" <<'STUDY' &
{study}
STUDY
while kill -0 $! 2>/dev/null; do wait $!; done
wait $!
status=$?
if ((status == 138 && ${{SLURM_RESTART_COUNT:-0}} < {requeues})); then
  scontrol requeue "${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
)sh";

constexpr const char* kReport =
    R"sh(# Queued with --dependency=afterany on the array, so that a failed task does not hold it back.
{program} status {out}
exec {program} report {out}
)sh";

std::string escaped(const std::string& text, std::string_view special, char escape) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += escape;
    result += letter;
  }
  return result;
}

/// sbatch splits these lines itself, with quotes and backslashes but no expansion. No value gives no line.
std::string directive(const std::string& name, const std::string& value) {
  if (value.empty()) return {};
  const bool plain = value.find_first_of(" \"'\\#") == std::string::npos;
  return fmt::format("#SBATCH {}={}\n", name, plain ? value : '"' + escaped(value, "\"\\", '\\') + '"');
}

std::string log_pattern(const std::filesystem::path& out, const char* file) {
  const std::string folder = (out / kSlurmFolder).string();
  if (has_control_character(folder) || folder.find('\\') != std::string::npos) {
    throw InputError(
        fmt::format("{}: Slurm cannot keep logs under a path with a backslash or a control character; choose "
                    "another folder with --out",
                    printable(out.string())));
  }
  return escaped(folder, "%", '%') + "/" + file;
}

std::string ranges_of(const std::vector<int>& indices) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < indices.size(); first = ++last) {
    while (last + 1 < indices.size() && indices[last + 1] == indices[last] + 1) ++last;
    ranges.push_back(first == last ? fmt::to_string(indices[first])
                                   : fmt::format("{}-{}", indices[first], indices[last]));
  }
  return fmt::to_string(fmt::join(ranges, ","));
}

/// The directives that both jobs have, and the set-up.
std::string opening(const SlurmRequest& request, const std::string& own_directives) {
  std::string text = "#!/bin/bash\n" + own_directives +
                     "#SBATCH --open-mode=append\n#SBATCH --nodes=1\n#SBATCH --ntasks=1\n" +
                     directive("--account", request.account) + directive("--qos", request.qos) +
                     directive("--time", request.time) + directive("--mem", request.memory);
  for (const std::string& option : request.options) {
    const std::size_t equals = option.find('=');
    text += equals == std::string::npos ? "#SBATCH " + option + "\n"
                                        : directive(option.substr(0, equals), option.substr(equals + 1));
  }
  if (request.setup.empty()) return text + "\n";
  return text + fmt::format("\nset -e\n{}\nset +e\n\n", fmt::join(request.setup, "\n"));
}

}  // namespace

std::string SlurmJobs::name() const {
  return fmt::format("{}{:08x}", job_name_prefix(out), hash_of(study, shards) >> 32);
}

std::string SlurmJobs::array_script(const std::vector<int>& indices) const {
  const std::string throttle = request.parallel ? fmt::format("%{}", *request.parallel) : "";
  const std::string own =
      directive("--job-name", name()) + directive("--array", ranges_of(indices) + throttle) +
      directive("--output", log_pattern(out, "%A_%a.log")) + directive("--partition", request.partition) +
      directive("--constraint", request.constraint) +
      directive("--cpus-per-task", fmt::to_string(request.cpus.value_or(1))) +
      directive("--gres", request.gpus == "0" ? "" : "gpu:" + request.gpus) +
      directive("--signal", fmt::format("B:USR1@{}", request.warning_seconds)) + "#SBATCH --requeue\n";
  return opening(request, own) + fmt::format(kTask, fmt::arg("program", shell_word(program.string())),
                                             fmt::arg("out", shell_word(out.string())),
                                             fmt::arg("shards", shards), fmt::arg("study", study),
                                             fmt::arg("requeues", request.requeues));
}

std::string SlurmJobs::report_script() const {
  const std::string own = directive("--job-name", job_name_prefix(out) + "report") +
                          directive("--output", log_pattern(out, "report.log")) +
                          directive("--partition", request.report_partition);
  return opening(request, own) + fmt::format(kReport, fmt::arg("program", shell_word(program.string())),
                                             fmt::arg("out", shell_word(out.string())));
}

}  // namespace swarmfit
