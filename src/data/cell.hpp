#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace swarmfit::data {

struct Number {
  double value = 0;    ///< Infinite when the text is beyond the range of a double.
  char mark = 0;       ///< The decimal point or comma, or 0 without one.
  bool plain = false;  ///< A short integer, written as it would be printed.
};

/// Takes either decimal mark: whether that was right is decided for the table as a whole.
std::optional<Number> parse_number(std::string_view cell);

/// True for a number such as 1,234, whose comma might separate thousands.
bool may_group_thousands(std::string_view number);

/// True for a number that is written with thousands separators, a percent or currency sign, or wide digits.
bool is_dressed_number(std::string_view cell);

/// True for an empty cell and for the usual stand-ins, such as ? and NA.
bool is_missing(std::string_view cell);

/// Without the spaces, tabs and no-break spaces around it.
std::string_view trimmed(std::string_view cell);

/// The form in which names and labels are compared: trimmed, and in Unicode's NFKC_Casefold.
std::string folded(std::string_view cell);

/// True for a name that is usually given to the target.
bool is_target_name(std::string_view name);

/// In quotes, on one line and of modest length, for a message.
std::string shown(std::string_view cell);

}  // namespace swarmfit::data
