#include "src/slurm/request.hpp"

#include <fmt/core.h>

#include <regex>
#include <sstream>

#include "src/study/keys.hpp"
#include "src/study/section_reader.hpp"
#include "src/support/names.hpp"

namespace swarmfit {
namespace {

constexpr int kMostCpus = 4096;
constexpr int kMostRequeues = 10'000;
constexpr std::size_t kLongestValue = 1000;

/// The scripts rely on their own values of these.
constexpr std::string_view kOwnOptions[] = {"--array",      "--job-name", "--signal",    "--requeue",
                                            "--no-requeue", "--output",   "--open-mode", "--ntasks",
                                            "--nodes",      "--wrap"};

std::string read_matching(const SectionReader& reader, const char* key, const char* pattern,
                          const char* advice) {
  if (!reader.has(key)) return {};
  std::string text = reader.text(key);
  if (text.size() > kLongestValue || has_control_character(text) ||
      !std::regex_match(text, std::regex(pattern)))
    reader.refuse(key, fmt::format("'{}' cannot be {}; {}", key, printable(text), advice));
  return text;
}

/// Of a time in one of sbatch's forms.
double seconds_of(const std::string& time) {
  const std::size_t dash = time.find('-');
  const bool has_days = dash != std::string::npos;
  double seconds = has_days ? 86'400 * std::stod(time) : 0;
  double unit = has_days || std::ranges::count(time, ':') == 2 ? 3600 : 60;
  std::istringstream parts(has_days ? time.substr(dash + 1) : time);
  for (std::string part; std::getline(parts, part, ':'); unit /= 60) seconds += unit * std::stod(part);
  return seconds;
}

int warning_seconds(const std::string& time) {
  constexpr int kWithoutLimit = 120;
  const double limit = time.empty() ? 0 : seconds_of(time);
  return limit == 0 ? kWithoutLimit : static_cast<int>(std::clamp(limit / 20, 15.0, 300.0));
}

std::vector<std::string> read_options(const SectionReader& reader) {
  std::vector<std::string> options = reader.list("sbatch");
  for (const std::string& option : options) {
    const std::string name = option.substr(0, option.find('='));
    if (!name.starts_with("--") || name.find(' ') != std::string::npos || has_control_character(option))
      reader.refuse(
          "sbatch",
          fmt::format("'{}' is no option; write one long option in each item, as in --mail-type=END",
                      printable(option)));
    if (std::ranges::count(kOwnOptions, name) > 0)
      reader.refuse("sbatch", fmt::format("swarmfit sets {} itself; remove it", name));
  }
  return options;
}

}  // namespace

SlurmRequest read_slurm_request(const Section& section) {
  const SectionReader reader(section, key_names(StudyKey::Place::slurm));
  const auto name = [&](const char* key) { return read_matching(reader, key, ".+", "write it on one line"); };
  const auto count = [&](const char* key, int most) {
    return reader.has(key) ? std::optional(reader.whole(key, 1, most)) : std::nullopt;
  };
  const std::string time =
      read_matching(reader, "time", R"((\d{1,4}-)?\d{1,7}(:\d{1,2}){0,2})",
                    "write minutes, hours:minutes:seconds or days-hours, such as 90, 12:00:00 or 2-0");
  return {.partition = name("partition"),
          .report_partition = name(reader.has("report_partition") ? "report_partition" : "partition"),
          .account = name("account"),
          .qos = name("qos"),
          .constraint = name("constraint"),
          .time = time,
          .memory = read_matching(reader, "memory", R"(\d+([KMGTkmgt][Bb]?)?)",
                                  "write a whole size, such as 500M or 8G"),
          .cpus = count("cpus", kMostCpus),
          .gpus = read_matching(reader, "gpus", R"(0|([\w.+-]+:)?[1-9]\d*)",
                                "write a number, or a type and a number as in a100:2"),
          .tasks = count("tasks", Shard::kMost),
          .parallel = count("parallel", Shard::kMost),
          .requeues = reader.whole("requeues", 0, kMostRequeues),
          .warning_seconds = warning_seconds(time),
          .setup = reader.list("setup"),
          .options = read_options(reader)};
}

}  // namespace swarmfit
