#pragma once

#include <fstream>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "src/model/choices.hpp"
#include "src/reference/descent.hpp"
#include "tests/support/results.hpp"

namespace swarmfit::reference {

// A few steps of one of PyTorch's optimisers, as recorded by tests/samples/pytorch_steps.py.
struct PytorchCase {
  std::string name;
  DescentSetup setup;
  std::vector<double> weights;
};

template <class Value, std::size_t Count>
void read_choice(const nlohmann::json& word, const Choice<Value> (&choices)[Count], Value& value) {
  const std::optional<Value> found = value_of(choices, word.get<std::string>());
  if (!found) throw std::invalid_argument("unknown choice " + word.dump());
  value = *found;
}

inline std::vector<PytorchCase> pytorch_cases() {
  std::ifstream file(test::project_file("tests/samples/pytorch-steps.json"));
  const nlohmann::json recorded = nlohmann::json::parse(file);
  std::vector<PytorchCase> cases;
  for (const nlohmann::json& entry : recorded.at("cases")) {
    auto& [name, setup, weights] = cases.emplace_back();
    entry.at("name").get_to(name);
    entry.at("method").get_to(setup.method);
    entry.at("widths").get_to(setup.network.widths);
    read_choice(entry.at("activation"), kActivations, setup.network.hidden);
    read_choice(entry.at("output"), kOutputs, setup.network.output);
    read_choice(entry.at("loss"), kLosses, setup.network.loss);
    entry.at("l2").get_to(setup.l2);
    entry.at("epochs").get_to(setup.epochs);
    entry.at("parameters").get_to(setup.parameters);
    entry.at("inputs").get_to(setup.inputs);
    entry.at("targets").get_to(setup.targets);
    entry.at("start").get_to(setup.start);
    entry.at("weights").get_to(weights);
  }
  return cases;
}

}  // namespace swarmfit::reference
