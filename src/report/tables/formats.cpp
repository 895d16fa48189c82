#include <fmt/format.h>

#include <algorithm>

#include "src/report/escape.hpp"
#include "src/report/tables/table.hpp"
#include "src/report/words.hpp"
#include "src/support/csv.hpp"

namespace swarmfit::report {
namespace {

using Style = Column::Style;
using Texts = std::vector<std::string>;

std::string styled(double value, Style style) {
  if (!std::isfinite(value)) return number_text(value);
  switch (style) {
    case Style::count:
      return count_text(value);
    case Style::rough:
      return number_text(value, 2);
    case Style::precise:
      return number_text(value, 5);
    case Style::decimal:
      return std::abs(value) < 1000 ? decimal_text(value, 3) : number_text(value);
    case Style::percent:
      return decimal_text(100 * value, 1);
    case Style::p:
      return p_text(value);
    case Style::rank:
      return fmt::to_string(value);
    default:
      return number_text(value);
  }
}

std::string latex_number(std::string_view text) {
  if (text == "–") return latex_text(text);
  std::string formula;
  for (const std::string_view letter : characters(text))
    formula += letter == "," ? "{,}" : letter == "∞" ? "\\infty" : letter == "e" ? "\\mathrm{e}{" : letter;
  return "$" + formula + (text.find('e') == std::string_view::npos ? "$" : "}$");
}

/// How a format writes words and numbers.
struct Notation {
  std::string (*text)(std::string_view);
  std::string (*number)(std::string_view);

  [[nodiscard]] Texts titles(const Table& table) const {
    Texts titles;
    for (const Column& column : table.columns) titles.push_back(text(column.title));
    return titles;
  }

  [[nodiscard]] Texts cells(const Table& table, const std::vector<Cell>& row) const {
    Texts cells;
    for (std::size_t k = 0; k < row.size(); ++k) {
      const Style style = table.columns[k].style;
      cells.push_back(style == Style::text ? text(row[k].text) : number(styled(row[k].value, style)));
      if (!std::isfinite(row[k].spread)) continue;
      cells.back() += text(" ± ") + number(style == Style::number ? number_text(row[k].spread, 2)
                                                                  : styled(row[k].spread, style));
    }
    return cells;
  }
};

std::string heading(const RowGroup& group) {
  return group.measure.empty() ? group.problem : group.problem + ": " + group.measure;
}

/// A longtable cannot shrink, so its long names must wrap.
std::string latex_alignment(const Table& table, bool wraps) {
  constexpr std::size_t kLongName = 22;
  std::string alignment;
  for (std::size_t k = 0; k < table.columns.size(); ++k) {
    const auto has_long_name = [&](const RowGroup& group) {
      return std::ranges::any_of(group.rows, [&](const auto& row) { return row[k].text.size() > kLongName; });
    };
    if (wraps && std::ranges::any_of(table.groups, has_long_name)) {
      alignment += R"(>{\raggedright\arraybackslash}p{0.2\linewidth})";
    } else {
      alignment += table.columns[k].style == Style::text ? 'l' : 'r';
    }
  }
  return alignment;
}

std::string csv_number(double value) { return std::isnan(value) ? "" : fmt::format("{:.15g}", value); }

}  // namespace

std::string as_csv(const Table& table) {
  const bool by_problem = !table.groups.front().problem.empty();
  const bool by_measure = !table.groups.front().measure.empty();
  Texts keys;
  for (const Column& column : table.columns)
    keys.push_back(column.has_spread ? fmt::format("{0}_mean,{0}_std", column.key) : csv_text(column.key));
  std::string text = fmt::format("{}{}{}\n", by_problem ? "problem," : "", by_measure ? "measure," : "",
                                 separated(keys, ","));
  for (const RowGroup& group : table.groups) {
    for (const std::vector<Cell>& row : group.rows) {
      Texts cells;
      if (by_problem) cells.push_back(csv_text(group.problem));
      if (by_measure) cells.push_back(csv_text(group.measure));
      for (std::size_t k = 0; k < row.size(); ++k) {
        cells.push_back(table.columns[k].style == Style::text ? csv_text(row[k].text)
                                                              : csv_number(row[k].value));
        if (table.columns[k].has_spread) cells.push_back(csv_number(row[k].spread));
      }
      text += separated(cells, ",") + "\n";
    }
  }
  return text;
}

std::string as_markdown(const Table& table) {
  constexpr Notation kMarkdown{markdown_text, markdown_text};
  const bool by_problem = !table.groups.front().problem.empty();
  std::string text =
      fmt::format("{}\n\n{}| {} |\n{}|", markdown_text(table.caption), by_problem ? "| Problem " : "",
                  separated(kMarkdown.titles(table), " | "), by_problem ? "|---" : "");
  for (const Column& column : table.columns) text += column.style == Style::text ? "---|" : "--:|";
  for (const RowGroup& group : table.groups) {
    for (const std::vector<Cell>& row : group.rows) {
      text +=
          by_problem ? "\n| " + markdown_text(&row == group.rows.data() ? heading(group) : "") + " " : "\n";
      text += "| " + separated(kMarkdown.cells(table, row), " | ") + " |";
    }
  }
  return text + "\n";
}

std::string as_latex(const Table& table, const std::string& label) {
  constexpr Notation kLatex{latex_text, latex_number};
  constexpr std::size_t kPageOfRows = 36;
  std::string body;
  std::size_t lines = 0;
  for (const RowGroup& group : table.groups) {
    if (lines > 0) body += "\\addlinespace\n";
    if (!group.problem.empty()) {
      body += fmt::format("\\multicolumn{{{}}}{{l}}{{\\emph{{{}}}}} \\\\*\n", table.columns.size(),
                          latex_text(heading(group)));
    }
    for (const std::vector<Cell>& row : group.rows)
      body += separated(kLatex.cells(table, row), " & ") + " \\\\\n";
    lines += group.rows.size() + 1;
  }
  const std::string head = "\\toprule\n" + separated(kLatex.titles(table), " & ") + " \\\\\n\\midrule\n";
  const std::string caption =
      fmt::format("\\caption{{{}}}\\label{{tab:{}}}", latex_text(table.caption), label);
  const std::string note =
      "% Needs \\usepackage{array,booktabs,graphicx,longtable} and \\usepackage[T1]{fontenc}.\n";
  const std::string alignment = latex_alignment(table, lines > kPageOfRows);
  if (lines > kPageOfRows) {
    return fmt::format(
        "{0}{{\\scriptsize\\setlength{{\\tabcolsep}}{{3pt}}\n\\begin{{longtable}}{{{1}}}\n{2} "
        "\\\\\n{3}\\endfirsthead\n"
        "{3}\\endhead\n\\bottomrule\n\\endfoot\n{4}\\end{{longtable}}}}\n",
        note, alignment, caption, head, body);
  }
  return fmt::format(
      "{}\\begin{{table}}[htbp]\n\\centering\\small\n{}\\smallskip\n"
      "\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n"
      "\\begin{{tabular}}{{{}}}\n{}{}\\bottomrule\n\\end{{tabular}}}}\n\\end{{table}}\n",
      note, caption, alignment, head, body);
}

std::string as_html(const Table& table) {
  constexpr Notation kHtml{xml_text, xml_text};
  const auto line = [&](const char* tag, const Texts& cells) {
    std::string text = "<tr>";
    for (std::size_t k = 0; k < cells.size(); ++k) {
      text += fmt::format("<{0}{1}>{2}</{0}>", tag,
                          table.columns[k].style == Style::text ? " class=\"text\"" : "", cells[k]);
    }
    return text + "</tr>\n";
  };
  // The saved files have the rest, which would only slow a browser.
  constexpr std::size_t kMostRows = 500;
  std::size_t rows = 0;
  std::string text = "<table>\n<thead>" + line("th", kHtml.titles(table)) + "</thead>\n<tbody>\n";
  for (const RowGroup& group : table.groups) {
    if (!group.problem.empty()) {
      text += fmt::format("<tr><th class=\"text\" colspan=\"{}\">{}</th></tr>\n", table.columns.size(),
                          xml_text(heading(group)));
    }
    for (const std::vector<Cell>& row : group.rows) {
      if (++rows <= kMostRows) text += line("td", kHtml.cells(table, row));
    }
  }
  text += "</tbody>\n</table>\n";
  return rows > kMostRows
             ? text + "<p>The saved table has " + counted(rows - kMostRows, "more row") + ".</p>\n"
             : text;
}

}  // namespace swarmfit::report
