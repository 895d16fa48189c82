#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "src/data/dataset.hpp"
#include "swarmfit/error.hpp"
#include "tests/support/temp_dir.hpp"

namespace swarmfit::test {

using Names = std::vector<std::string>;
using Indices = std::vector<std::size_t>;
using Values = std::vector<double>;

/// The message of the InputError that `action` throws.
template <typename Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(not refused)";
}

inline testing::AssertionResult says(const std::string& message, std::string_view part) {
  if (message.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << part << "\" in: " << message;
}

inline bool noted(const Dataset& dataset, std::string_view part) {
  return std::ranges::any_of(dataset.notes, [&](const std::string& note) { return bool(says(note, part)); });
}

inline constexpr double kGap = NAN;

/// Missing cells count as equal.
inline testing::AssertionResult same_cells(const Values& found, const Values& expected) {
  if (std::ranges::equal(found, expected,
                         [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(found);
}

/// Loads text as the file t.csv.
class TableTest : public testing::Test {
 protected:
  [[nodiscard]] std::string file(std::string_view text) const { return dir_.write("t.csv", text).string(); }

  [[nodiscard]] Dataset load(std::string_view text, DataRequest request = {}) const {
    request.source = file(text);
    return load_dataset(request);
  }

  [[nodiscard]] std::string refusal(std::string_view text, const DataRequest& request = {}) const {
    return refusal_of([&] { return load(text, request); });
  }

  TempDir dir_;
};

inline DataRequest with(const Names& targets, const Names& ignored = {}, std::optional<Task> task = {}) {
  DataRequest request;
  request.targets = targets;
  request.ignored = ignored;
  request.task = task;
  return request;
}

inline DataRequest from(const std::string& source, DataRequest request = {}) {
  request.source = source;
  return request;
}

}  // namespace swarmfit::test
