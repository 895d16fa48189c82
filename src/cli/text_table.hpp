#pragma once

#include <string>
#include <vector>

namespace swarmfit::cli {

using TextRow = std::vector<std::string>;

/// Rounded up, such as "3 min 20 s".
std::string duration_text(double seconds);

/// Aligned columns: the first `left_aligned` to the left, and the rest to the right. The first row is the
/// header, and a column with nothing under its header is left out.
std::string text_table(std::vector<TextRow> rows, std::size_t left_aligned);

}  // namespace swarmfit::cli
