#pragma once

#include <optional>
#include <string>
#include <vector>

namespace swarmfit::cli {

enum class Command {
  run,
  submit,
  status,
  report,
  train,
  inspect,
  predict,
  export_model,
  timing,
  eval,
  fetch,
  selftest,
  list
};

struct Flag {
  std::string key;
  std::string text;
  std::string origin;
};

struct Arguments {
  Command command = Command::list;
  std::string study;
  std::string data;
  std::string model;
  std::string folder;  ///< Of results.
  std::string name;    ///< Of a function or a data set.
  std::optional<int> dim;
  std::string from;
  std::optional<std::string> out;
  std::vector<Flag> flags;  ///< Study keys.
  std::string shard = "0/1";
  int repeats = 0;
  std::string sweep;
  std::string encoding;
  std::string onnx;
  bool probabilities = false;
  bool float64 = false;
  bool gpu_only = false;
  bool json = false;
  bool report = false;
  bool dry_run = false;
};

/// Nothing if help or the version was asked for, and has been printed. Throws InputError.
std::optional<Arguments> parse_arguments(int count, const char* const* words);

}  // namespace swarmfit::cli
