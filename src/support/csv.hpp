#pragma once

#include <string>
#include <string_view>

namespace swarmfit {

/// Whether a spreadsheet would run the text.
bool looks_like_formula(std::string_view text);

/// A user's text as a CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_text(std::string_view text);

}  // namespace swarmfit
