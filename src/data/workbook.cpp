// Excel's .xlsx: the first visible sheet with a table.
#include <algorithm>
#include <pugixml.hpp>

#include "src/data/cell.hpp"
#include "src/data/encoding.hpp"
#include "src/data/formats.hpp"
#include "src/data/table_builder.hpp"
#include "src/support/zip.hpp"

namespace swarmfit::data {
namespace {

constexpr std::size_t kLargestPart = std::size_t{1} << 30;
constexpr std::size_t kSheetColumns = 16384;
constexpr std::size_t kCellsAtOnce = 1 << 20;

/// Some programs put a namespace in front of each name.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

pugi::xml_node child(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node each) { return local_name(each.name()) == name; });
}

/// Rich text comes in runs.
std::string text_of(pugi::xml_node item) {
  std::string text = child(item, "t").text().get();
  for (const pugi::xml_node run : item.children()) {
    if (local_name(run.name()) == "r") text += child(run, "t").text().get();
  }
  return text;
}

class Workbook {
 public:
  explicit Workbook(const std::string& file) : file_(file), archive_(file), parts_(archive_.names()) {}

  Table read(const Names& expected) {
    const Part book = part("xl/workbook.xml");
    const Part links = part("xl/_rels/workbook.xml.rels");
    if (std::ranges::count(parts_, "xl/sharedStrings.xml") > 0) {
      for (const Part strings = part("xl/sharedStrings.xml");
           const pugi::xml_node item : strings->document_element().children())
        shared_.push_back(text_of(item));
    }
    const pugi::xml_node sheets = child(book->document_element(), "sheets");
    Part chosen;
    std::string chosen_name;
    for (const pugi::xml_node sheet : sheets.children()) {
      if (std::string_view(sheet.attribute("state").as_string("visible")) != "visible") continue;
      const char* id =
          sheet.find_attribute([](pugi::xml_attribute each) { return local_name(each.name()) == "id"; })
              .value();
      const std::string target =
          links->document_element().find_child_by_attribute("Id", id).attribute("Target").value();
      Part cells = part(target.starts_with('/') ? target.substr(1) : "xl/" + target);
      const Holds holds = survey(cells->document_element());
      if (holds == Holds::nothing || (holds == Holds::remarks && chosen)) continue;
      chosen = std::move(cells);
      chosen_name = sheet.attribute("name").value();
      if (holds == Holds::table) break;
    }
    TableBuilder builder(file_, expected);
    if (chosen) read_sheet(chosen->document_element(), builder);
    if (sheets.first_child() != sheets.last_child())
      builder.note(
          fmt::format("read the sheet {}, the first with a table; to use another, move it to the front",
                      shown(chosen_name)));
    return std::move(builder).finish();
  }

 private:
  using Part = std::unique_ptr<pugi::xml_document>;
  enum class Holds { nothing, remarks, table };

  Part part(const std::string& name) {
    if (std::ranges::count(parts_, name) == 0)
      refuse(
          file_,
          "this zip file is no Excel workbook, as it lacks {}; unpack it, or save the table as .xlsx or CSV",
          shown(name));
    const std::string bytes = archive_.read(name, kLargestPart);
    auto document = std::make_unique<pugi::xml_document>();
    if (end_of_utf8(bytes) < bytes.size() ||
        !document->load_buffer(bytes.data(), bytes.size(),
                               pugi::parse_default | pugi::parse_ws_pcdata_single))
      refuse(file_, "{} in the workbook is damaged; save it again", shown(name));
    return document;
  }

  /// From a reference such as AB12. A cell without one follows the last.
  std::size_t column_of(pugi::xml_node cell, std::size_t next, std::size_t line) const {
    std::size_t number = 0;
    for (const char* letter = cell.attribute("r").value();
         *letter >= 'A' && *letter <= 'Z' && number <= kSheetColumns; ++letter)
      number = 26 * number + (*letter - 'A' + 1);
    const std::size_t column = number == 0 ? next : number - 1;
    if (column < next || column >= kSheetColumns)
      refuse(at_line(file_, line), "a cell is out of place; save the workbook again");
    return column;
  }

  std::string_view content_of(pugi::xml_node cell, std::size_t line, std::size_t column) {
    const std::string_view type = cell.attribute("t").value();
    const pugi::xml_text value = child(cell, "v").text();
    if (type == "inlineStr") return inline_.emplace_back(text_of(child(cell, "is")));
    if (!child(cell, "f").empty() && value.empty() && type != "str")
      refuse(at_line(file_, line),
             "the formula in column {} has no saved value; open the workbook in a spreadsheet and save it",
             column + 1);
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    if (type != "s") return value.get();
    if (value.as_ullong() >= shared_.size())
      refuse(at_line(file_, line), "the text of column {} is lost; save the workbook again", column + 1);
    return shared_[value.as_ullong()];
  }

  /// A cover sheet has only text, in at most two cells of a row.
  Holds survey(pugi::xml_node sheet) {
    Holds holds = Holds::nothing;
    for (const pugi::xml_node row : child(sheet, "sheetData").children()) {
      const std::size_t line = row.attribute("r").as_uint();
      int filled = 0;
      for (const pugi::xml_node cell : row.children()) {
        if (!child(cell, "f").empty()) return Holds::table;
        const std::string_view content = trimmed(content_of(cell, line, column_of(cell, 0, line)));
        if (content.empty()) continue;
        if (++filled > 2 || parse_number(content)) return Holds::table;
        holds = Holds::remarks;
      }
    }
    return holds;
  }

  void read_sheet(pugi::xml_node sheet, TableBuilder& builder) {
    Grid grid;
    std::size_t line = 0;
    for (const pugi::xml_node cells : child(sheet, "sheetData").children()) {
      line = cells.attribute("r").as_uint(line + 1);
      Row row{.first = grid.cells.size(), .count = kSheetColumns, .line = line};
      std::size_t next = 0;
      for (const pugi::xml_node cell : cells.children()) {
        const std::size_t column = column_of(cell, next, line);
        next = column + 1;
        const std::string_view content = trimmed(content_of(cell, line, column));
        if (content.empty()) continue;
        grid.cells.resize(row.first + column);
        grid.cells.push_back(content);
        row.extent = next;
      }
      if (row.extent == 0) continue;
      grid.rows.push_back(row);
      if (grid.cells.size() < kCellsAtOnce) continue;
      builder.add_grid(grid);
      grid = {};
    }
    builder.add_grid(grid);
  }

  const std::string& file_;
  ZipArchive archive_;
  std::vector<std::string> parts_;
  std::vector<std::string> shared_;
  std::deque<std::string> inline_;
};

}  // namespace

Table read_workbook(const std::string& file, const Names& expected) { return Workbook(file).read(expected); }

}  // namespace swarmfit::data
