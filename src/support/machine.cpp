#include "src/support/machine.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace swarmfit {
namespace {

/// What follows `prefix` on the first line of the file that has it.
std::string after(const char* file, std::string_view prefix) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (const std::size_t at = line.find(prefix); at != std::string::npos)
      return line.substr(at + prefix.size());
  }
  return {};
}

/// A control group is bound by its own limit and by each of its ancestors'.
double lowest_limit(const std::string& mount, std::filesystem::path group, const char* file, double limit) {
  for (; group.is_absolute(); group = group.has_relative_path() ? group.parent_path() : "") {
    double bytes = 0;
    if (std::ifstream(mount + (group / file).string()) >> bytes) limit = std::min(limit, bytes);
  }
  return limit;
}

std::optional<int> positive_variable(const char* name) {
  const char* text = std::getenv(name);
  int value = 0;
  if (text != nullptr) std::from_chars(text, text + std::strlen(text), value);
  return value > 0 ? std::optional(value) : std::nullopt;
}

/// Not every cluster enforces it with a control group.
double allocated_memory() {
  constexpr double kMebibyte = 1 << 20;
  if (const std::optional<int> node = positive_variable("SLURM_MEM_PER_NODE")) return kMebibyte * *node;
  const std::optional<int> each = positive_variable("SLURM_MEM_PER_CPU");
  return each ? kMebibyte * *each * allocated_cores().value_or(1) : HUGE_VAL;
}

}  // namespace

double usable_memory() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  bytes = std::min(bytes, allocated_memory());
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  bytes = lowest_limit("/sys/fs/cgroup", after("/proc/self/cgroup", "0::"), "memory.max", bytes);
  return lowest_limit("/sys/fs/cgroup/memory", after("/proc/self/cgroup", ":memory:"),
                      "memory.limit_in_bytes", bytes);
}

double peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024 * static_cast<double>(usage.ru_maxrss);
}

std::optional<int> allocated_cores() {
  for (const char* name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "NCPUS", "LSB_DJOB_NUMPROC"}) {
    if (const std::optional<int> cores = positive_variable(name)) return cores;
  }
  return {};
}

std::string host_name() {
  char name[256] = {};
  gethostname(name, sizeof name - 1);
  return name;
}

std::string processor_name() {
  const std::string name = after("/proc/cpuinfo", "model name\t: ");
  return name.empty() ? "unknown processor" : name;
}

}  // namespace swarmfit
