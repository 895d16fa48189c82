#include "src/study/train_defaults.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/model/choices.hpp"
#include "src/model/model_file.hpp"
#include "src/study/keys.hpp"
#include "src/support/names.hpp"

namespace swarmfit {
namespace {

// Chosen on the tables of bench/tables.py; docs/models.md has the results.
constexpr double kBatch = 64;
constexpr double kFewestClassSteps = 2000;
constexpr double kFewestRegressionSteps = 3000;
constexpr double kRowsForTwoLayers = 700;
constexpr double kManyRows = 20'000;
/// The penalty is a prior, so its share of the mean loss falls with the rows; but it must not drown a tiny
/// table.
constexpr double kClassPrior = 3;
constexpr double kRegressionPrior = 0.9;
constexpr double kFewestRowsForPrior = 150;

double epochs_for(double rows, bool classes) {
  // Thirty passes, but over a very long table as few as five.
  const double usual = std::clamp(3e6 / rows, 5.0, 30.0);
  return std::ceil(
      std::max(usual, (classes ? kFewestClassSteps : kFewestRegressionSteps) / std::ceil(rows / kBatch)));
}

}  // namespace

std::string add_training_defaults(Study& study, const Dataset& data) {
  Section& problem = study.problems.front();
  std::vector<std::string> flags;
  const auto offer = [&](Section& section, const std::string& key, const std::string& text,
                         const char* flag = "--") {
    if (section.settings.try_emplace(key, Setting{split_list(text), study.top.origin}).second)
      flags.push_back(fmt::format("{}{}={}", flag, key, text));
  };
  const auto given = [&](const char* key) {
    return problem.settings.contains(key) || study.top.settings.contains(key);
  };
  const auto chosen = [&] { return fmt::format("chose {}", fmt::join(flags, " ")); };

  const std::string loss = given("loss") ? lower_case(listed(problem.settings.at("loss").values)) : "";
  const bool stepwise = counts_classes(value_of(kLosses, loss).value_or(Loss::mse));
  if (stepwise || given("agents") || given("bounds") || given("sample")) {
    offer(study.top, "algorithms", "lshade");
    return chosen();
  }

  const auto rows = static_cast<double>(data.rows);
  const bool classes = data.schema.task == Task::classification;
  offer(study.top, "algorithms", "adam");
  if (!given("evaluations")) offer(study.top, "iterations", fmt::to_string(epochs_for(rows, classes)));
  if (given("start")) {
    if (load_model(problem.settings.at("start").values.at(0)).output == Activation::softmax)
      offer(problem, "loss", "cross-entropy");
  } else {
    offer(problem, "hidden", rows < kRowsForTwoLayers ? "128" : "128,64");
    offer(problem, "activation", "relu");
    offer(problem, "scale", "standard");
    if (classes && !given("output") && !given("coding") && !given("target_scale")) {
      offer(problem, "output", "softmax");
      offer(problem, "loss", "cross-entropy");
    }
  }
  offer(problem, "l2",
        fmt::format("{:.2g}",
                    (classes ? kClassPrior : kRegressionPrior) / std::max(rows, kFewestRowsForPrior)));
  Section& adam = study.algorithms["adam"];
  offer(adam, "batch", fmt::to_string(kBatch), "--set adam.");
  const double rate = rows < kRowsForTwoLayers ? 0.005 : rows < kManyRows ? 0.003 : 0.001;
  offer(adam, "learning_rate", fmt::format("{:g}", classes ? rate : 3 * rate), "--set adam.");
  offer(adam, "cooldown", "0.7", "--set adam.");
  if (!classes) offer(adam, "dropout", "0.05", "--set adam.");
  return chosen();
}

}  // namespace swarmfit
