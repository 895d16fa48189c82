#include "src/data/roles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>
#include <set>
#include <unordered_set>

#include "src/data/cell.hpp"
#include "src/data/column_finder.hpp"

namespace swarmfit::data {
namespace {

bool is_identifier_name(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"", "#", "id", "idx", "index", "no", "no.", "nr", "row", "rowid", "rownames", "rownumber"});
  const std::string word = folded(name);
  return std::ranges::count(kNames, word) > 0 || word.starts_with("unnamed: ") || word.ends_with("_id") ||
         word.ends_with(" id") || word.ends_with(".id") || name.ends_with("Id") ||
         (name.ends_with("ID") && name[name.size() - 3] >= 'a');
}

bool is_numbered_target(std::string_view name) {
  const std::string word = folded(name);
  const std::string stem = word.substr(0, word.find_last_not_of("0123456789_ ") + 1);
  return stem != word && (stem == "y" || stem == "target" || stem == "output");
}

constexpr std::size_t kRowsToJudge = 20;

class RoleFinder {
 public:
  RoleFinder(const Table& table, std::vector<std::string>& notes)
      : table_(table), notes_(notes), free_(table.width()) {
    std::iota(free_.begin(), free_.end(), 0);
  }

  Schema assign(const DataRequest& request) && {
    Schema schema;
    schema.named = table_.named();
    schema.columns = table_.titles();
    const ColumnFinder finder(table_);
    for (const std::size_t column : finder.resolve(request.ignored, "--ignore", request.ignored_origin)) {
      std::erase(free_, column);
    }
    schema.targets = finder.resolve(request.targets, "--target", request.targets_origin);
    for (const std::size_t column : schema.targets) {
      if (std::erase(free_, column) > 0) continue;
      refuse(request.targets_origin, "{} of {} is given twice in --target and --ignore; give it once",
             table_.describe(column), table_.source);
    }
    const std::vector<std::size_t> categorical =
        finder.resolve(request.categorical, "--categorical", request.source_origin);
    kept_ = finder.resolve(request.kept, "--keep", request.source_origin);
    kept_.insert(kept_.end(), categorical.begin(), categorical.end());
    leave_out("it is empty", [&](std::size_t column) { return is_blank(column); });
    leave_out("it identifies the rows; --keep overrides this",
              [&](std::size_t column) { return is_identifier(column); });
    if (schema.targets.empty()) schema.targets = take_numbered_targets();
    if (schema.targets.empty()) schema.targets = {take_evident_target()};
    schema.task = choose_task(schema.targets, request);
    const auto has_categories = [&](std::size_t column) {
      return std::ranges::count(categorical, column) > 0 ||
             (table_.is_text(column) && !holds_dressed_numbers(column));
    };
    leave_out("its text seldom repeats; --keep overrides this",
              [&](std::size_t column) { return has_categories(column) && seldom_repeats(column); });

    // A named count, such as "day", is a fair input for a regression. Rows sorted by class make it a leak.
    if (free_.size() > 1 && (!table_.named() || schema.task == Task::classification)) {
      leave_out("it numbers the rows; --keep overrides this",
                [&](std::size_t column) { return column == 0 && counts_rows(column); });
    }
    if (free_.empty()) refuse_without_inputs();
    for (std::size_t k = 0; k < free_.size(); ++k) {
      if (has_categories(free_[k])) schema.categories[k] = {};
    }
    schema.features = std::move(free_);
    return schema;
  }

 private:
  [[nodiscard]] auto all_rows() const { return std::views::iota(std::size_t{0}, table_.rows()); }

  template <typename Test>
  void leave_out(std::string_view reason, Test applies) {
    std::erase_if(free_, [&](std::size_t column) {
      if (std::ranges::count(kept_, column) > 0 || !applies(column)) return false;
      notes_.push_back(fmt::format("left out {}: {}", table_.describe(column), reason));
      return true;
    });
  }

  [[noreturn]] void refuse_without_inputs() const {
    refuse(table_.source,
           "no input column is left beside the target, identifiers and --ignore; "
           "give at least one, set apart by commas, semicolons, tabs or spaces");
  }

  [[nodiscard]] bool is_blank(std::size_t column) const {
    return table_.names[column].empty() && table_.columns[column].missing == table_.rows() &&
           std::ranges::all_of(all_rows(), [&](std::size_t row) { return table_.cell(row, column).empty(); });
  }

  [[nodiscard]] double distinct_share(std::size_t column) const {
    // A long table is judged by rows from all over it.
    constexpr std::size_t kEnoughRows = 100'000;
    std::unordered_set<std::uint64_t> seen;
    double count = 0;
    for (std::size_t row = 0; row < table_.rows(); row += 1 + table_.rows() / kEnoughRows, ++count)
      seen.insert(table_.bits(row, column));
    return static_cast<double>(seen.size()) / count;
  }

  /// As with names, dates and remarks.
  [[nodiscard]] bool seldom_repeats(std::size_t column) const {
    return table_.is_text(column) && table_.rows() >= kRowsToJudge && distinct_share(column) > 0.5;
  }

  /// Such as 1,200.50 or 45%, which must not pass for categories.
  [[nodiscard]] bool holds_dressed_numbers(std::size_t column) const {
    constexpr std::size_t kEnoughRows = 1000;
    return !table_.columns[column].nominal &&
           std::ranges::all_of(all_rows() | std::views::take(kEnoughRows), [&](std::size_t row) {
             return table_.lacks(row, column) || is_dressed_number(table_.cell(row, column));
           });
  }

  /// Without a header, a first column of long integers that hardly repeat.
  [[nodiscard]] bool holds_serial_numbers(std::size_t column) const {
    constexpr double kLeastSerial = 10'000;
    return !table_.named() && column == 0 && free_.size() > 2 && table_.rows() >= kRowsToJudge &&
           std::ranges::all_of(all_rows(), [&](std::size_t row) {
             return table_.at(row, 0) >= kLeastSerial || table_.lacks(row, 0);
           });
  }

  /// Columns such as Y1 and Y2 at the end, either of which would give the other away.
  std::vector<std::size_t> take_numbered_targets() {
    const auto first = std::ranges::find_if(
        free_, [&](std::size_t column) { return is_numbered_target(table_.names[column]); });
    const auto is_target = [&](std::size_t column) { return is_numbered_target(table_.names[column]); };
    if (first == free_.begin() || free_.end() - first < 2 || !std::all_of(first, free_.end(), is_target))
      return {};
    std::vector<std::size_t> targets(first, free_.end());
    free_.erase(first, free_.end());
    notes_.push_back(fmt::format("took the {} columns from {} on as the targets; --target chooses others",
                                 targets.size(), table_.describe(targets.front())));
    return targets;
  }

  [[nodiscard]] bool is_identifier(std::size_t column) const {
    constexpr double kLeastDistinct = 0.9;  // Real identifiers repeat now and then.
    if (!table_.is_whole(column) ||
        !(table_.named() ? is_identifier_name(table_.names[column]) : holds_serial_numbers(column)))
      return false;
    // The index of joined pandas frames starts again with each frame.
    if (column == 0 && table_.named() && table_.names[0].empty() && table_.cell(0, 0) == "0") return true;
    return distinct_share(column) >= kLeastDistinct;
  }

  [[nodiscard]] bool counts_rows(std::size_t column) const {
    constexpr std::size_t kFewestRows = 5;  // Fewer may count up by chance.
    const double start = table_.at(0, column);
    return table_.rows() >= kFewestRows && (start == 0 || start == 1) &&
           std::ranges::all_of(all_rows(), [&](std::size_t row) {
             return table_.at(row, column) == start + static_cast<double>(row);
           });
  }

  /// Whether the column holds a few integers that repeat, as class codes do.
  [[nodiscard]] bool holds_codes(std::size_t column) const {
    constexpr std::size_t kMostCodes = 20;
    const std::size_t most = std::clamp<std::size_t>(table_.rows() / 2, 2, kMostCodes);
    std::set<double> codes;
    for (std::size_t row = 0; row < table_.rows() && codes.size() <= most; ++row) {
      if (!std::isnan(table_.at(row, column))) codes.insert(table_.at(row, column));
    }
    return codes.size() <= most && table_.is_whole(column);
  }

  /// A column that is at least as likely to be the target as the last one, which is numeric.
  [[nodiscard]] std::optional<std::size_t> rival_of(std::size_t last) const {
    const auto named =
        std::ranges::find_if(free_, [&](std::size_t k) { return is_target_name(table_.names[k]); });
    if (named != free_.end()) return *named;
    const auto varied_codes = [&](std::size_t column) {
      return holds_codes(column) && std::ranges::any_of(all_rows(), [&](std::size_t row) {
               return table_.at(row, column) != table_.at(0, column);
             });
    };
    const std::size_t first = free_.front();
    if (table_.rows() < 4 || !varied_codes(first) || varied_codes(last)) return std::nullopt;
    const bool sorted =
        std::ranges::is_sorted(all_rows(), {}, [&](std::size_t row) { return table_.at(row, first); });
    return sorted || !table_.named() ? std::optional(first) : std::nullopt;
  }

  [[nodiscard]] std::size_t evident_target() const {
    const std::size_t last = free_.back();
    if (is_target_name(table_.names[last])) return last;
    std::vector<std::size_t> texts = free_;
    std::erase_if(texts, [&](std::size_t column) {
      return !table_.is_text(column) || (column != last && holds_dressed_numbers(column)) ||
             (table_.named() && column != last && seldom_repeats(column));
    });
    // Text elsewhere is as likely a category as the target, unless its name tells.
    for (const std::size_t column : texts) {
      if (is_target_name(table_.names[column])) return column;
    }
    if (texts == std::vector{last}) return last;
    if (const std::optional<std::size_t> rival = texts.empty() ? rival_of(last) : texts[0]) {
      refuse(table_.source, "the target could be {} or {}; say which, as in --target {}",
             table_.describe(*rival), table_.describe(last), *rival + 1);
    }
    return last;
  }

  std::size_t take_evident_target() {
    if (free_.size() < 2) refuse_without_inputs();
    const std::size_t target = evident_target();
    if (seldom_repeats(target)) {
      refuse(table_.place(0),
             "{} holds text such as {} that seldom repeats, so the target is unclear; "
             "name it with --target",
             table_.describe(target), shown(table_.cell(0, target)));
    }
    notes_.push_back(fmt::format("took {} as the target; --target chooses another", table_.describe(target)));
    std::erase(free_, target);
    return target;
  }

  Task choose_task(const std::vector<std::size_t>& targets, const DataRequest& request) {
    if (targets.size() > 1 && request.task == Task::classification) {
      refuse(request.targets_origin,
             "--task classification takes one --target, not {}; give one, or use --task regression",
             targets.size());
    }
    if (request.task) return *request.task;
    if (targets.size() > 1) return Task::regression;
    const std::string target = table_.describe(targets[0]);
    if (table_.is_text(targets[0])) {
      notes_.push_back(fmt::format("chose classification, as {} holds text", target));
      return Task::classification;
    }
    const bool codes = holds_codes(targets[0]);
    notes_.push_back(fmt::format("chose {}, as {} holds {}; --task overrides this",
                                 codes ? "classification" : "regression", target,
                                 codes ? "a few distinct integers" : "fractions or many distinct numbers"));
    return codes ? Task::classification : Task::regression;
  }

  const Table& table_;
  std::vector<std::string>& notes_;
  std::vector<std::size_t> free_;  ///< The columns without a role so far, in file order.
  std::vector<std::size_t> kept_;
};

}  // namespace

Schema assign_roles(const Table& table, const DataRequest& request, std::vector<std::string>& notes) {
  return RoleFinder(table, notes).assign(request);
}

}  // namespace swarmfit::data
