#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace swarmfit::report {

/// With that many significant digits, or more for a whole part of up to six. "–" for NaN.
std::string number_text(double value, int digits = 4);
std::string decimal_text(double value, int decimals);
/// Such as "20,040".
std::string count_text(double count);
/// Such as "96.7%".
std::string percent_text(double fraction);
/// Never rounded across the level of significance.
std::string p_text(double p);

/// "1 run" or "30 runs".
std::string counted(std::size_t count, std::string_view noun);
/// "a, b and c". Past `most`, the rest are only counted.
std::string joined(std::vector<std::string> items, std::size_t most = 12);
std::string separated(const std::vector<std::string>& items, std::string_view separator);
std::string capitalised(std::string text);

/// Valid UTF-8 on one line, which is what every format here can hold.
std::string printable(std::string_view text);
/// The characters of valid UTF-8.
std::vector<std::string_view> characters(std::string_view text);

}  // namespace swarmfit::report
