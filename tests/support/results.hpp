#pragma once

#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "swarmfit/study.hpp"
#include "tests/support/temp_dir.hpp"

namespace swarmfit::test {

using CsvRow = std::map<std::string, std::string>;

/// For files without quoted cells.
inline std::vector<CsvRow> parse_csv(const std::string& text) {
  std::vector<CsvRow> rows;
  std::vector<std::string> header;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::vector<std::string> cells;
    std::istringstream stream(line + ",");
    for (std::string cell; std::getline(stream, cell, ',');) cells.push_back(cell);
    if (header.empty()) {
      header = cells;
      continue;
    }
    EXPECT_EQ(cells.size(), header.size()) << line;
    CsvRow& row = rows.emplace_back();
    for (std::size_t k = 0; k < header.size(); ++k) row[header[k]] = cells.at(k);
  }
  return rows;
}

/// The rows of runs.csv without their times, which no seed fixes.
inline std::vector<CsvRow> timeless_runs(const std::filesystem::path& folder) {
  std::vector<CsvRow> rows = parse_csv(read_file(folder / "runs.csv"));
  for (CsvRow& row : rows) EXPECT_EQ(row.erase("seconds"), 1);
  return rows;
}

/// In every merged file, but for the times.
inline void expect_same_results(const std::filesystem::path& folder, const std::filesystem::path& expected) {
  EXPECT_EQ(timeless_runs(folder), timeless_runs(expected));
  for (const auto& entry : std::filesystem::directory_iterator(expected)) {
    const std::filesystem::path name = entry.path().filename();
    if (name.extension() != ".csv" || name == "runs.csv") continue;
    EXPECT_TRUE(read_file(folder / name) == read_file(entry.path())) << name;
  }
}

using Flags = std::map<std::string, std::string>;

/// A quick study of Iris, with some keys changed.
inline Study small_study(Flags flags = {}) {
  flags.merge(Flags{{"data", "iris"},
                    {"algorithms", "gwo,abc"},
                    {"runs", "3"},
                    {"agents", "8"},
                    {"iterations", "10"},
                    {"device", "cpu"}});
  Study study;
  for (const auto& [key, text] : flags) study.set(key, text, "--" + key);
  return study;
}

/// The checkout, or in a packed check, the folder of the tests.
inline std::filesystem::path project_file(const std::string& name) {
  const std::filesystem::path packed = std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
  return std::filesystem::exists(packed) ? packed : SWARMFIT_SOURCE_DIR / std::filesystem::path(name);
}

}  // namespace swarmfit::test
