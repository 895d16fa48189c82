#include <csignal>
#include <cstdio>
#include <system_error>

#include "src/cli/arguments.hpp"
#include "src/cli/console.hpp"
#include "src/cli/evaluate.hpp"
#include "src/cli/print.hpp"
#include "src/cli/signals.hpp"
#include "src/study/manifest.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"
#include "swarmfit/fetch.hpp"
#include "swarmfit/report.hpp"

namespace swarmfit::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

Study with_flags(Study study, const Arguments& arguments) {
  for (const Flag& flag : arguments.flags) study.set(flag.key, flag.text, flag.origin);
  return study;
}

std::filesystem::path folder_for(const Arguments& arguments, const std::string& input, const char* suffix) {
  return arguments.out.value_or("results/" + stem_of(input) + suffix);
}

void report_command(const std::filesystem::path& folder, Console& console) {
  merge_folder(folder, console.observer());
  const std::string finding = write_report(folder, console.observer());
  console.note("the report is " + (folder / "report.html").string());
  std::puts(finding.c_str());
}

void note_old_report(const std::filesystem::path& folder, Console& console) {
  std::error_code absent;
  const auto written = std::filesystem::last_write_time(folder / "report.html", absent);
  if (absent) return;
  const auto is_newer = [&](const std::filesystem::path& journal) {
    return std::filesystem::last_write_time(journal, absent) > written;
  };
  if (std::ranges::any_of(entries_of(folder / kJournalFolder), is_newer))
    console.note("report.html is older than these results; 'swarmfit report' writes it again");
}

void run_command(const Arguments& arguments, Console& console) {
  const std::filesystem::path out = folder_for(arguments, arguments.study, "");
  const Shard shard = Shard::parse(arguments.shard, "--shard");
  const Study study = with_flags(Study::load(arguments.study), arguments);
  if (arguments.dry_run) return print_preview(preview_study(study, out, console.observer(), shard));
  const std::vector<SummaryRow> summary =
      run_study(study, out, StopSignals().told(console.observer()), shard);
  console.note("results are in " + out.string());
  print_summary(summary);
  arguments.report ? report_command(out, console) : note_old_report(out, console);
}

void submit_command(const Arguments& arguments, Console& console) {
  print_submission(submit_study(
      with_flags(Study::load(arguments.study), arguments), folder_for(arguments, arguments.study, ""),
      {std::filesystem::read_symlink("/proc/self/exe"), arguments.dry_run}, console.observer()));
}

void status_command(const Arguments& arguments, Console& console) {
  const Status status = study_status(arguments.folder, console.observer());
  arguments.json ? print_status_json(status) : print_status(status);
}

Study study_of_table(const Arguments& arguments) {
  Study study{.top = {.origin = arguments.data}};
  study.set("data", arguments.data, "");
  return with_flags(study, arguments);
}

void inspect_command(const Arguments& arguments, Console& console) {
  const Inspection table = inspect(study_of_table(arguments).problems.front());
  for (const std::string& text : table.notes) console.note(text);
  arguments.json ? print_inspection_json(table) : print_inspection(table);
}

void predict_command(const Arguments& arguments, Console& console) {
  const Predictions predictions =
      predict(arguments.model, arguments.data, {arguments.probabilities, arguments.encoding});
  for (const std::string& text : predictions.notes) console.note(text);
  print_predictions(predictions);
}

void export_command(const Arguments& arguments, Console& console) {
  for (const std::string& text : export_onnx(arguments.model, arguments.onnx, arguments.float64))
    console.note(text);
  console.note("wrote " + arguments.onnx);
}

void train_command(const Arguments& arguments, Console& console) {
  const std::filesystem::path out = folder_for(arguments, arguments.data, "-model");
  const Training training = train(study_of_table(arguments), out, StopSignals().told(console.observer()));
  console.note("the model is " + (out / "model.json").string());
  print_training(training);
}

void timing_command(const Arguments& arguments, Console& console) {
  Study study = Study::load(arguments.study);
  // These say where the study is run. Only flags narrow what is compared.
  study.top.settings.erase("device");
  study.top.settings.erase("engine");
  print_timing(time_study(with_flags(study, arguments),
                          {arguments.repeats, arguments.sweep, arguments.out, arguments.gpu_only},
                          console.observer()));
}

void eval_command(const Arguments& arguments, Console& console) {
  const BenchmarkFunction function(arguments.name, arguments.dim);
  console.note(function.label() + ", in " + std::to_string(function.dim()) + " dimensions");
  evaluate_input(function);
}

void selftest_command(Console& console) {
  int checks = 0;
  int failures = 0;
  const std::string absence = selftest([&](const CheckResult& result) {
    print_check(result, checks++ == 0);
    failures += result.fault.empty() ? 0 : 1;
  });
  if (!absence.empty()) console.note("no GPU was checked: " + absence);
  if (failures > 0)
    throw std::runtime_error(std::to_string(failures) +
                             " checks failed; do not trust results from those engines");
}

void dispatch(const Arguments& arguments, Console& console) {
  switch (arguments.command) {
    case Command::run:
      return run_command(arguments, console);
    case Command::submit:
      return submit_command(arguments, console);
    case Command::status:
      return status_command(arguments, console);
    case Command::report:
      return report_command(arguments.folder, console);
    case Command::train:
      return train_command(arguments, console);
    case Command::predict:
      return predict_command(arguments, console);
    case Command::inspect:
      return inspect_command(arguments, console);
    case Command::export_model:
      return export_command(arguments, console);
    case Command::timing:
      return timing_command(arguments, console);
    case Command::eval:
      return eval_command(arguments, console);
    case Command::fetch:
      return fetch(arguments.name, arguments.from, console.observer());
    case Command::selftest:
      return selftest_command(console);
    case Command::list:
      return arguments.json ? print_inventory_json(inventory()) : print_inventory(inventory());
  }
}

}  // namespace
}  // namespace swarmfit::cli

int main(int count, char** words) {
  using namespace swarmfit::cli;
  // A limit on the size of files then fails a write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  Console console;
  try {
    if (const std::optional<Arguments> arguments = parse_arguments(count, words))
      dispatch(*arguments, console);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    return 0;
  } catch (const swarmfit::InputError& fault) {
    console.error(fault.what());
    return kBadInput;
  } catch (const swarmfit::Interrupted& stop) {
    console.note(stop.what());
    return StopSignals::exit_status();
  } catch (const std::bad_alloc&) {
    console.error("out of memory; use fewer threads, agents or hidden units");
  } catch (const std::exception& fault) {
    console.error(fault.what());
  }
  return kFailure;
}
