#include "src/cli/print.hpp"

#include <fmt/format.h>

#include <cmath>

#include "src/cli/text_table.hpp"
#include "src/support/csv.hpp"
#include "src/support/json.hpp"
#include "src/support/statistics.hpp"

namespace swarmfit::cli {
namespace {

std::string figure(double value) {
  std::string text = std::isnan(value) ? "" : fmt::format("{:#.4g}", value);
  // fmt pads a whole number of four digits with a fifth, which would be false.
  if (text.ends_with(".0") && std::abs(value) >= 999.95) text.resize(text.size() - 2);
  return text;
}

std::string share(double value) { return std::isnan(value) ? "" : fmt::format("{:.1f}%", 100 * value); }

TextRow score_row(const std::string& rows, const Scores& scores) {
  return {rows,
          figure(scores.mse),
          figure(scores.mae),
          figure(scores.r2),
          share(scores.accuracy),
          share(scores.balanced_accuracy),
          share(scores.macro_f1)};
}

std::string item_table(const char* title, const std::vector<Inventory::Item>& items) {
  std::vector<TextRow> rows{{title, ""}};
  for (const Inventory::Item& item : items) rows.push_back({"  " + item.name, item.description});
  return text_table(rows, 2);
}

Json item_json(const std::vector<Inventory::Item>& items) {
  Json json = Json::array();
  for (const Inventory::Item& item : items)
    json.push_back({{"name", item.name}, {"description", item.description}});
  return json;
}

std::string confusion_table(const Training& training) {
  constexpr std::size_t kMostClasses = 30;
  if (training.classes.empty() || training.classes.size() > kMostClasses) return {};
  std::vector<TextRow> rows{{"true \\ predicted"}};
  for (std::size_t k = 0; k < training.classes.size(); ++k) {
    rows.front().push_back(training.classes[k]);
    TextRow& row = rows.emplace_back(TextRow{training.classes[k]});
    for (const std::int64_t count : training.confusion[k]) row.push_back(std::to_string(count));
  }
  return fmt::format("\nOn the {} rows:\n{}", std::isnan(training.test.mse) ? "training" : "held-out",
                     text_table(rows, 1));
}

std::string centre_bias_table(const std::vector<SummaryRow>& summary) {
  std::map<std::string, std::vector<double>> logarithms;
  for (const SummaryRow& row : summary) {
    if (!std::isnan(row.centre_bias)) logarithms[row.algorithm].push_back(std::log(row.centre_bias));
  }
  if (logarithms.empty()) return {};
  std::vector<TextRow> rows{{"algorithm", "functions", "geometric mean", "largest"}};
  for (const auto& [algorithm, values] : logarithms)
    rows.push_back({algorithm, std::to_string(values.size()), figure(std::exp(mean(values))),
                    figure(std::exp(std::ranges::max(values)))});
  return "\nCentre bias is the median error when shifted over that when not, each floored at 1e-8. Near 1 "
         "there is none.\n" +
         text_table(rows, 1);
}

}  // namespace

void print_summary(const std::vector<SummaryRow>& summary) {
  std::vector<TextRow> rows{{"problem", "algorithm", "device", "runs", "evaluations", "best", "median",
                             "worst", "median error", "centre bias", "train acc", "test acc", "train R2",
                             "test R2", "reached", "at cost", "seconds"}};
  for (const SummaryRow& row : summary) {
    const bool classes = !std::isnan(row.train.accuracy);
    rows.push_back({row.problem, row.algorithm, row.device, std::to_string(row.runs),
                    std::to_string(row.evaluations), figure(row.best), figure(row.median), figure(row.worst),
                    figure(row.median_error), figure(row.centre_bias), share(row.train.accuracy),
                    share(row.test.accuracy), classes ? "" : figure(row.train.r2),
                    classes ? "" : figure(row.test.r2), row.reached > 0 ? std::to_string(row.reached) : "",
                    row.reached > 0 ? fmt::format("{:.0f}", row.evaluations_to_target) : "",
                    fmt::format("{:.3f}", row.seconds)});
  }
  fmt::print("{}{}", text_table(rows, 3), centre_bias_table(summary));
}

void print_training(const Training& training) {
  if (training.summary.size() > 1 || training.summary.front().runs > 1) {
    print_summary(training.summary);
    fmt::print("\nSaved {}, run {}, fold {}, which has the lowest training loss:\n", training.algorithm,
               training.run, training.fold);
  }
  std::vector<TextRow> rows{{"rows", "MSE", "MAE", "R2", "accuracy", "balanced", "macro F1"},
                            score_row("training", training.train)};
  if (!std::isnan(training.test.mse)) rows.push_back(score_row("held out", training.test));
  rows.push_back(score_row("a constant guess", training.constant));
  fmt::print("{}{}", text_table(rows, 1), confusion_table(training));
}

void print_predictions(const Predictions& predictions) {
  const std::size_t targets = predictions.targets.size();
  const std::size_t shares = predictions.probabilities.empty() ? 0 : predictions.classes.size();
  std::vector<std::string> header;
  std::vector<std::string> labels;
  header.reserve(targets + shares);
  for (const std::string& name : predictions.targets)
    header.push_back(csv_text(targets == 1 ? "prediction" : "prediction_" + name));
  for (const std::string& name : predictions.classes) {
    labels.push_back(csv_text(name));
    if (shares > 0) header.push_back(csv_text("probability_" + name));
  }
  fmt::print("{}\n", fmt::join(header, ","));
  for (std::size_t row = 0; row < predictions.labels.size(); ++row) {
    fmt::print("{}{}{:.7g}\n", labels[predictions.labels[row]], shares > 0 ? "," : "",
               fmt::join(std::span(predictions.probabilities).subspan(row * shares, shares), ","));
  }
  for (std::size_t first = 0; first < predictions.values.size(); first += targets)
    fmt::print("{:.12g}\n", fmt::join(std::span(predictions.values).subspan(first, targets), ","));
}

void print_check(const CheckResult& result, bool first) {
  constexpr const char* kLine = "{:<15}{:<14}{:>5}  {}\n";
  if (first) fmt::print(kLine, "engine", "check", "cases", "result");
  fmt::print(kLine, result.engine, result.check, result.cases,
             result.fault.empty() ? "ok" : "FAILED: " + result.fault);
  std::fflush(stdout);
}

void print_inventory(const Inventory& inventory) {
  std::vector<Inventory::Item> population;
  std::vector<Inventory::Item> gradient;
  for (const Inventory::Algorithm& algorithm : inventory.algorithms) {
    std::vector<Inventory::Item>& algorithms = algorithm.kind == "gradient" ? gradient : population;
    algorithms.push_back(
        {algorithm.name + (algorithm.alias.empty() ? "" : ", " + algorithm.alias), algorithm.title});
    for (const Inventory::Parameter& each : algorithm.parameters) {
      algorithms.push_back({"", fmt::format("  {} = {} ({} to {}): {}", each.name, each.standard, each.least,
                                            each.most, each.help)});
    }
  }
  std::vector<Inventory::Item> devices = inventory.devices;
  if (!inventory.cuda_absence.empty()) devices.push_back({"no cuda", inventory.cuda_absence});
  fmt::print(
      "{}\n{}\nHybrids are POPULATION+GRADIENT, such as gwo+lm. They take the keys of both, and "
      "these:\n{}\n{}\n{}\n{}",
      item_table("Population", population), item_table("Gradient", gradient),
      item_table("Hybrid", inventory.hybrid_keys), item_table("Functions", inventory.functions),
      item_table("Data sets", inventory.datasets), item_table("Devices", devices));
}

void print_inventory_json(const Inventory& inventory) {
  Json json;
  for (const Inventory::Algorithm& algorithm : inventory.algorithms) {
    Json parameters = Json::array();
    for (const Inventory::Parameter& each : algorithm.parameters) {
      parameters.push_back({{"name", each.name},
                            {"default", each.standard},
                            {"min", each.least},
                            {"max", each.most},
                            {"help", each.help}});
    }
    json["algorithms"].push_back({{"name", algorithm.name},
                                  {"alias", algorithm.alias},
                                  {"title", algorithm.title},
                                  {"kind", algorithm.kind},
                                  {"parameters", parameters}});
  }
  json["hybrid_keys"] = item_json(inventory.hybrid_keys);
  json["functions"] = item_json(inventory.functions);
  json["datasets"] = item_json(inventory.datasets);
  json["devices"] = item_json(inventory.devices);
  fmt::print("{}", json_text(json));
}

}  // namespace swarmfit::cli
