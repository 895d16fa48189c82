#pragma once

#include <cmath>
#include <string>
#include <vector>

namespace swarmfit::report {

struct Column {
  /// How a reader sees a number. CSV has 15 digits, and fractions instead of percentages.
  enum class Style { text, count, rough, number, precise, decimal, percent, p, rank };

  std::string key;  ///< Its name in CSV.
  std::string title;
  Style style = Style::text;
  bool has_spread = false;  ///< Its cells are a mean and a standard deviation.
};

struct Cell {
  Cell(std::string words) : text(std::move(words)) {}
  Cell(double number, double deviation = NAN) : value(number), spread(deviation) {}
  Cell(int count) : value(count) {}

  std::string text;
  double value = NAN;
  double spread = NAN;
};

/// The rows of one problem.
struct RowGroup {
  std::string problem;  ///< Empty in a table that is not by problem.
  std::string measure;  ///< What its numbers are, if that varies from group to group.
  std::vector<std::vector<Cell>> rows;
};

struct Table {
  std::string name;
  std::string caption;
  std::vector<Column> columns;
  std::vector<RowGroup> groups;

  /// Drops the groups without rows, and the columns without a number.
  void prune();
  /// With only that problem's rows, which then need no heading.
  [[nodiscard]] Table part(const std::string& problem) const;
};

std::string as_csv(const Table& table);
std::string as_markdown(const Table& table);
/// A float that shrinks to the line's width, or a longtable if it would not fit a page.
std::string as_latex(const Table& table, const std::string& label);
std::string as_html(const Table& table);

}  // namespace swarmfit::report
