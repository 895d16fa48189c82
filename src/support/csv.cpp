#include "src/support/csv.hpp"

namespace swarmfit {

bool looks_like_formula(std::string_view text) {
  // Labels such as "-1", "+" and "--" are harmless, and users expect them back unchanged.
  const bool inert = text.find_first_not_of("+-.0123456789") == std::string_view::npos &&
                     text.find_first_of("+-", text.find_first_not_of("+-")) == std::string_view::npos;
  return !inert && text.find_first_of("=+-@\t\r") == 0;
}

std::string csv_text(std::string_view text) {
  std::string cell = looks_like_formula(text) ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of(",;\t\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace swarmfit
