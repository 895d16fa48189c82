// Weka's attribute-relation format, dense or sparse.
#include <charconv>
#include <unordered_set>

#include "src/data/formats.hpp"
#include "src/data/lines.hpp"
#include "src/data/table_builder.hpp"
#include "src/support/names.hpp"

namespace swarmfit::data {
namespace {

struct Attribute {
  std::string name;
  std::unordered_set<std::string> values;  ///< Of a nominal one.
  std::string omitted = "0";               ///< What a sparse row means by leaving it out.
};

bool starts_with_keyword(std::string_view line, std::string_view keyword) {
  return lower_case(line.substr(0, keyword.size())) == keyword;
}

class ArffReader {
 public:
  ArffReader(std::string_view text, const std::string& source)
      : lines_(text, '%'), source_(source), builder_(source, {}) {}

  Table read() && {
    read_header();
    std::vector<std::string> cells;
    std::vector<std::string_view> views;
    while (next_line()) {
      cells.clear();
      take('{') ? read_sparse(cells) : read_list(cells);
      if (!at_end())
        fail("the row goes on after its last value; remove the rest, as rows cannot have weights");
      if (cells.size() != attributes_.size())
        fail(fmt::format("the row has {} values, but there are {} attributes; mend it or delete it",
                         cells.size(), attributes_.size()));
      for (std::size_t k = 0; k < cells.size(); ++k) {
        if (attributes_[k].values.empty() || cells[k] == "?" || attributes_[k].values.contains(cells[k]))
          continue;
        fail(fmt::format("{} in column {} ({}) is not among its declared values; declare it or correct it",
                         shown(cells[k]), k + 1, shown(attributes_[k].name)));
      }
      views.assign(cells.begin(), cells.end());
      builder_.add_row(views, lines_.number);
    }
    return std::move(builder_).finish();
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    refuse(at_line(source_, lines_.number), "{}", message);
  }

  bool next_line() {
    const bool found = lines_.next();
    rest_ = lines_.text;
    return found;
  }

  bool at_end() {
    rest_ = trimmed(rest_);
    return rest_.empty() || rest_.front() == '%';
  }

  bool take(char mark) {
    if (at_end() || rest_.front() != mark) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// A name or a value, in either kind of quotes or none.
  std::string word() {
    if (at_end()) return {};
    const char quote = rest_.front();
    if (quote != '\'' && quote != '"') {
      const std::string_view plain = rest_.substr(0, rest_.find_first_of(" \t,{}%"));
      rest_.remove_prefix(plain.size());
      return std::string(plain);
    }
    std::string text;
    for (std::size_t k = 1; k < rest_.size(); ++k) {
      if (rest_[k] == quote) {
        rest_.remove_prefix(k + 1);
        return text;
      }
      if (rest_[k] == '\\' && k + 1 < rest_.size()) ++k;
      text += rest_[k];
    }
    fail("a quote is not closed; add the closing one");
  }

  /// Values set apart by commas or by space, up to any brace.
  void read_list(std::vector<std::string>& values) {
    do {
      values.push_back(word());
    } while ((take(',') || !at_end()) && !trimmed(rest_).starts_with('{') &&
             !trimmed(rest_).starts_with('}'));
  }

  void read_sparse(std::vector<std::string>& cells) {
    for (const Attribute& attribute : attributes_) cells.push_back(attribute.omitted);
    while (!take('}')) {
      const std::string index = word();
      std::size_t place = cells.size();
      if (std::from_chars(index.data(), index.data() + index.size(), place).ptr !=
              index.data() + index.size() ||
          place >= cells.size())
        fail(fmt::format("{} is not an attribute's index; use 0 to {}, and close the row with a brace",
                         shown(index), cells.size() - 1));
      cells[place] = word();
      take(',');
    }
  }

  void read_attribute() {
    Attribute& attribute = attributes_.emplace_back(word());
    if (take('{')) {
      std::vector<std::string> values;
      read_list(values);
      if (!take('}')) fail("the list of values is not closed; end it with a brace");
      attribute.values.insert(values.begin(), values.end());
      attribute.omitted = values.front();
      return;
    }
    const std::string type = lower_case(word());
    if (type != "numeric" && type != "real" && type != "integer" && type != "string" && type != "date")
      fail(
          fmt::format("the type {} is not read; use numeric, string, date or a list of values", shown(type)));
  }

  void read_header() {
    next_line();
    const std::size_t first_line = lines_.number;
    while (true) {
      if (!next_line()) fail("the file ends before its @data line; get a whole copy");
      const std::string keyword = lower_case(word());
      if (keyword == "@data" && !attributes_.empty()) break;
      if (keyword != "@attribute") fail("this should be an @attribute line, or @data after them");
      read_attribute();
    }
    Names names;
    std::vector<bool> nominal;
    for (const Attribute& attribute : attributes_) {
      names.push_back(attribute.name);
      nominal.push_back(!attribute.values.empty());
    }
    builder_.name_columns(names, first_line, nominal);
  }

  Lines lines_;
  std::string_view rest_;
  const std::string& source_;
  TableBuilder builder_;
  std::vector<Attribute> attributes_;
};

}  // namespace

bool is_arff(std::string_view start) {
  Lines lines(start, '%');
  return lines.next() && starts_with_keyword(lines.text, "@relation");
}

Table read_arff(std::string_view text, const std::string& source) { return ArffReader(text, source).read(); }

}  // namespace swarmfit::data
