#include "src/cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "src/support/names.hpp"
#include "swarmfit/error.hpp"
#include "swarmfit/inventory.hpp"
#include "swarmfit/timing.hpp"

namespace swarmfit::cli {
namespace {

constexpr const char* kDataHelp =
    "a CSV, .xlsx, ARFF or LIBSVM file, - for standard input, or a built-in table such as iris";

void add_key(CLI::App& command, const StudyKey& key, Arguments& arguments) {
  const bool training = command.get_name() == "train";
  const std::string name(key.name);
  if (training && (name == "data" || name == "protocol" || key.place == StudyKey::Place::function)) return;
  if (key.place == StudyKey::Place::slurm && command.get_name() != "submit") return;
  std::string flag = "--" + name;
  std::ranges::replace(flag, '_', '-');
  std::string standard(key.standard);
  std::string spellings = flag;
  if (name == "algorithms") spellings += ",--algorithm";
  if (training && name == "algorithms") standard = "chosen with the network, to suit the table";
  if (training && name == "runs") standard = "1";

  const auto use = [&arguments, name, flag](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) arguments.flags.push_back({name, text, flag});
  };
  command
      .add_option_function<std::vector<std::string>>(
          spellings, use, std::string(key.help) + (standard.empty() ? "" : " [" + standard + "]"))
      ->type_name(key.is_list ? "A,B" : "X")
      ->allow_extra_args(false)
      ->group(key.place == StudyKey::Place::top     ? "Search"
              : key.place == StudyKey::Place::slurm ? "Slurm"
                                                    : "Problem");
}

void add_study_flags(CLI::App& command, Arguments& arguments) {
  for (const StudyKey& key : study_keys()) add_key(command, key, arguments);
  const auto use = [&arguments](const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
      const std::size_t equals = setting.find('=');
      if (equals == std::string::npos)
        throw InputError("--set: write a name and a value, as in --set pso.inertia=0.5");
      arguments.flags.push_back({setting.substr(0, equals), setting.substr(equals + 1), "--set"});
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--set", use,
                                                     "an algorithm's parameter; 'swarmfit list' shows them")
      ->type_name("pso.inertia=X")
      ->allow_extra_args(false)
      ->group("Search");
}

void add_commands(CLI::App& app, Arguments& arguments) {
  const auto add = [&](const char* name, Command command, const char* help) {
    return app.add_subcommand(name, help)->callback([&arguments, command] { arguments.command = command; });
  };
  const auto add_out = [&](CLI::App* command, const char* help) {
    command
        ->add_option_function<std::string>(
            "--out", [&arguments](const std::string& out) { arguments.out = out; }, help)
        ->type_name("DIR");
  };

  CLI::App* run = add("run", Command::run, "Run every problem, algorithm and run of a study");
  run->add_option("STUDY", arguments.study, "a TOML study file")->required();
  add_out(run, "the folder for the results [results/STUDY]");
  run->add_flag("--report", arguments.report, "also write the report");
  run->add_option("--shard", arguments.shard, "do one of N shares of the runs, with I from 0")
      ->type_name("I/N");
  run->add_flag("--dry-run", arguments.dry_run, "show the jobs, and estimate their time and memory");
  add_study_flags(*run, arguments);

  CLI::App* submit = add("submit", Command::submit, "Queue on Slurm what a study lacks, and its report");
  submit->add_option("STUDY", arguments.study, "a TOML study file")->required();
  add_out(submit, "the folder for the results, which all nodes must share [results/STUDY]");
  submit->add_flag("--dry-run", arguments.dry_run, "print the scripts instead");
  add_study_flags(*submit, arguments);

  CLI::App* status = add("status", Command::status, "Show which runs are done, missing or failed");
  status->add_option("DIR", arguments.folder, "a folder of results")->required();
  status->add_flag("--json", arguments.json, "as JSON");

  add("report", Command::report, "Write report.html, with its figures and tables")
      ->add_option("DIR", arguments.folder, "a folder of results")
      ->required();

  CLI::App* train = add("train", Command::train, "Train a network on a table, and save it");
  train->add_option("DATA", arguments.data, kDataHelp)->required();
  add_out(train, "the folder for the model and the results [results/DATA-model]");
  add_study_flags(*train, arguments);

  CLI::App* inspect = add("inspect", Command::inspect, "Show how a table is read");
  inspect->add_option("DATA", arguments.data, kDataHelp)->required();
  inspect->add_flag("--json", arguments.json, "as JSON");
  for (const std::string_view name : {"target", "ignore", "keep", "categorical", "encoding", "task"})
    add_key(*inspect, *std::ranges::find(study_keys(), name, &StudyKey::name), arguments);

  CLI::App* predict = add("predict", Command::predict, "Print a model's predictions as CSV");
  predict->add_option("MODEL", arguments.model, "a model.json, or its folder")->required();
  predict->add_option("DATA", arguments.data, "a table with the model's inputs")->required();
  predict->add_flag("--probabilities", arguments.probabilities, "add a column for each class");
  predict->add_option("--encoding", arguments.encoding, "of the table, if it is not UTF-8")->type_name("X");

  CLI::App* exporter = add("export", Command::export_model, "Write a model for other programs");
  exporter->add_option("MODEL", arguments.model, "a model.json, or its folder")->required();
  exporter->add_option("--onnx", arguments.onnx, "the file to write")->type_name("FILE")->required();
  exporter->add_flag("--float64", arguments.float64, "take the features as float64, not float32");

  CLI::App* timing = add("timing", Command::timing, "Time a study on the CPU and on each GPU engine");
  timing->add_option("STUDY", arguments.study, "a TOML study file")->required();
  add_out(timing, "a folder for timing.csv; without it, no file is written");
  arguments.repeats = TimingOptions{}.repeats;
  timing
      ->add_option("--repeats", arguments.repeats,
                   fmt::format("timed runs of each; fewer once they pass 10 s [{}]", arguments.repeats))
      ->type_name("N");
  timing
      ->add_option("--sweep", arguments.sweep,
                   "vary agents, runs, rows, width or dim, as in runs or runs=1,30,900")
      ->type_name("NAME[=A,B]");
  timing->add_flag("--gpu-only", arguments.gpu_only,
                   "leave the CPU out, for work that would take it too long");
  add_study_flags(*timing, arguments);

  CLI::App* eval =
      add("eval", Command::eval, "Print a benchmark function's value at each point of standard input");
  eval->add_option("FUNCTION", arguments.name, "such as classical/F9 or cec2017/F5")->required();
  eval->add_option("--dim", arguments.dim, "the dimension [30, or the function's only one]")->type_name("D");

  CLI::App* fetch = add("fetch", Command::fetch, "Install a data set into SWARMFIT_DATA, or else the cache");
  fetch->add_option("NAME", arguments.name, "cec2017, mnist, fashion-mnist or cifar-10")->required();
  fetch
      ->add_option("--from", arguments.from,
                   "an archive, a folder or a mirror's address, instead of the makers' site")
      ->type_name("FILE");

  add("selftest", Command::selftest, "Check this machine's devices against the reference");
  add("list", Command::list, "Show the algorithms, functions, data sets and devices")
      ->add_flag("--json", arguments.json, "as JSON");
}

/// CLI11 would refuse these too, but without naming the nearest match.
void refuse_extras(CLI::App& app) {
  const std::vector<std::string> extras = app.remaining(true);
  if (extras.empty()) return;
  const std::string word = extras.front().substr(0, extras.front().find('='));
  std::vector<std::string> known;
  if (app.get_subcommands().empty()) {
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    throw InputError(fmt::format("unknown command '{}'; {}", word, suggestion(word, known)));
  }
  const CLI::App* command = app.get_subcommands().front();
  if (!word.starts_with('-')) {
    throw InputError(fmt::format("unexpected '{}'; join a list with commas, and see 'swarmfit {} --help'",
                                 word, command->get_name()));
  }
  for (const CLI::Option* option : command->get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  throw InputError(fmt::format("unknown flag '{}'; {}", word, suggestion(word, known)));
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, const char* const* words) {
  Arguments arguments;
  CLI::App app("Trains neural networks by swarm search, on the CPU or on NVIDIA GPUs.", "swarmfit");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", build_description);
  add_commands(app, arguments);
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {};
  } catch (const CLI::ParseError& fault) {
    refuse_extras(app);
    throw InputError(fmt::format("{}; see --help", fault.what()));
  }
  refuse_extras(app);
  if (app.get_subcommands().empty()) throw InputError("name a command\n" + app.help());
  return arguments;
}

}  // namespace swarmfit::cli
