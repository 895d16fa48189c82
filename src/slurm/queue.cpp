#include "src/slurm/queue.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "src/support/hash.hpp"
#include "src/support/shell.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

/// The number that follows a name and an equals sign.
int setting_in(const std::string& text, const std::string& name, int otherwise) {
  const std::size_t at = text.find(name);
  if (at == std::string::npos) return otherwise;
  std::istringstream rest(text.substr(at + name.size()));
  char equals = 0;
  int value = 0;
  return rest >> equals >> value ? value : otherwise;
}

}  // namespace

std::string job_name_prefix(const std::filesystem::path& out) {
  const std::filesystem::path folder = std::filesystem::weakly_canonical(std::filesystem::absolute(out)) / "";
  return fmt::format("swarmfit-{:08x}-", hash_of(folder.string()) >> 32);
}

std::vector<QueuedTask> queued_tasks(const std::filesystem::path& out, const Observer& observer) {
  const CommandReply reply = ask_program({"squeue", "--noheader", "--all", "--array",
                                          fmt::format("--user={}", getuid()), "--format=%j %F %K %T"});
  if (!reply.succeeded) {
    if (reply.found)
      observer.say("warning: squeue failed, so tasks in the queue are not known: " + reply.output);
    return {};
  }
  const std::string prefix = job_name_prefix(out);
  std::vector<QueuedTask> tasks;
  std::istringstream lines(reply.output);
  for (std::string line; std::getline(lines, line);) {
    QueuedTask task{};
    std::string state;
    // A task that is completing does no more work, whatever ended it.
    if (!(std::istringstream(line) >> task.name >> task.array_job >> task.index >> state) ||
        !task.name.starts_with(prefix) || state == "COMPLETING")
      continue;
    task.running = state == "RUNNING";
    tasks.push_back(task);
  }
  return tasks;
}

int array_limit() {
  constexpr int kSlurmsDefault = 1001;
  const std::string config = ask_program({"scontrol", "show", "config"}).output;
  const int size = setting_in(config, "MaxArraySize", kSlurmsDefault);
  return std::min(size, setting_in(config, "max_array_tasks", size));
}

std::string queue_script(const std::filesystem::path& script, std::vector<std::string> options) {
  options.insert(options.begin(), {"sbatch", "--parsable"});
  options.push_back(script.string());
  const CommandReply reply = ask_program(options);
  if (!reply.found)
    throw InputError(
        "sbatch is not on the PATH; submit from a Slurm cluster's login node, or use 'run --shard'");
  // Warnings may come before the number, and the cluster's name after it.
  const std::string line = reply.output.substr(reply.output.rfind('\n') + 1);
  std::string number = line.substr(0, line.find(';'));
  if (!reply.succeeded || number.empty() || number.find_first_not_of("0123456789") != std::string::npos) {
    throw InputError(fmt::format("Slurm did not take {}; check the [slurm] table and the flags:\n{}",
                                 script.string(), reply.output));
  }
  return number;
}

}  // namespace swarmfit
