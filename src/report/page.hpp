#pragma once

#include "src/report/figures/figures.hpp"
#include "src/report/output.hpp"
#include "src/report/tables/table.hpp"

namespace swarmfit::report {

/// Builds report.html from the top down, and saves each figure and table that it is given. All text is plain
/// text. What has nothing to show is left out, and so is a heading with nothing under it.
class Page {
 public:
  Page(Output& output, const std::string& title);

  void heading(const std::string& text);
  /// `role` is a class of the style sheet.
  void paragraphs(const std::vector<std::string>& texts, const std::string& role = "");
  void figures(const std::vector<Figure>& figures);

  /// Saves a table whose parts are shown elsewhere.
  void save(const Table& table);
  /// Saves it too, unless one of its name has been.
  void table(const Table& table);
  void save_text(const std::string& name, const std::vector<std::string>& texts);

  /// What comes until `end_fold` can be folded away behind its title.
  void begin_fold(const std::string& title, const std::string& aside, bool open);
  void end_fold();

  void finish();

 private:
  void append(const std::string& html);

  Output& output_;
  std::string html_;
  std::string pending_heading_;
  std::map<std::string, std::string> saved_tables_;  ///< Each one's path, by its name.
};

}  // namespace swarmfit::report
