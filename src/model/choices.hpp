#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "kernels/objectives/network.hpp"
#include "src/data/dataset.hpp"
#include "src/data/scaling.hpp"

// The words that study files and model files use for each choice.
namespace swarmfit {

template <class Value>
struct Choice {
  std::string_view name;
  Value value;
};

inline constexpr Choice<Activation> kActivations[] = {
    {"logsig", Activation::logsig}, {"tanh", Activation::tanh}, {"relu", Activation::relu}};
inline constexpr Choice<Activation> kOutputs[] = {
    {"logsig", Activation::logsig}, {"linear", Activation::linear}, {"softmax", Activation::softmax}};
inline constexpr Choice<Loss> kLosses[] = {{"mse", Loss::mse},
                                           {"row-sse", Loss::row_sse},
                                           {"mae", Loss::mae},
                                           {"cross-entropy", Loss::cross_entropy},
                                           {"error-rate", Loss::error_rate},
                                           {"balanced-accuracy", Loss::balanced_error},
                                           {"macro-f1", Loss::macro_f1}};
inline constexpr Choice<Scale> kScales[] = {
    {"minmax", Scale::minmax}, {"standard", Scale::standard}, {"none", Scale::none}};
inline constexpr Choice<Task> kTasks[] = {{"classification", Task::classification},
                                          {"regression", Task::regression}};
inline constexpr Choice<std::optional<Scale>> kTargetScales[] = {
    {"auto", std::nullopt}, {"minmax", Scale::minmax}, {"standard", Scale::standard}, {"none", Scale::none}};
inline constexpr Choice<Coding> kCodings[] = {{"one-hot", Coding::one_hot}, {"labels", Coding::labels}};

inline bool suits(Loss loss, Activation output) {
  return loss != Loss::cross_entropy || output != Activation::linear;
}

template <class Value, std::size_t Count>
std::string name_of(const Choice<Value> (&choices)[Count], Value value) {
  return std::string(std::ranges::find(choices, value, &Choice<Value>::value)->name);
}

template <class Value, std::size_t Count>
std::optional<Value> value_of(const Choice<Value> (&choices)[Count], std::string_view name) {
  const auto* found = std::ranges::find(choices, name, &Choice<Value>::name);
  return found == std::end(choices) ? std::nullopt : std::optional(found->value);
}

}  // namespace swarmfit
