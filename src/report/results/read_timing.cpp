#include "src/report/results/csv_file.hpp"
#include "src/report/results/readers.hpp"
#include "src/report/words.hpp"

namespace swarmfit::report {

void read_timing(const std::filesystem::path& file, Results& results) {
  CsvFile csv(file);
  for (const char* name : {"problem", "algorithm", "device", "median_seconds"}) (void)csv.required(name);
  const auto text = [&](const char* name) { return plain_name(csv.text(csv.column(name))); };
  const auto number = [&](const char* name) { return csv.number(csv.column(name)); };
  while (csv.next()) {
    const bool whole = text("problem") == "all" && text("algorithm") == "all";
    const bool on_gpu = text("device").starts_with("cuda");
    const std::string threads = counted(csv.ordinal(csv.column("threads")), "thread");
    const Timing timing{.sweep = text("sweep"),
                        .value = number("value"),
                        .work = whole ? "the whole study" : text("algorithm") + " on " + text("problem"),
                        .engine = on_gpu ? text("device") : "CPU, " + threads,
                        .hardware = text("hardware"),
                        .on_gpu = on_gpu,
                        .evaluations = number("evaluations"),
                        .repeats = number("repeats"),
                        .startup = number("startup_seconds"),
                        .median = number("median_seconds"),
                        .least = number("min_seconds"),
                        .most = number("max_seconds"),
                        .speedup = number("speedup")};
    const auto is_positive = [](double value) { return value > 0 && std::isfinite(value); };
    if (is_positive(timing.median) && (timing.sweep.empty() || is_positive(timing.value))) {
      results.timings[timing.sweep].push_back(timing);
    } else {
      csv.reject();
    }
  }
  if (!csv.fault().empty()) results.faults.push_back(csv.fault());
}

}  // namespace swarmfit::report
