#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace swarmfit {

std::string lower_case(std::string_view text);

/// A short name for a file: without its folder and its extensions, and "stdin" for "-".
std::string stem_of(const std::string& path);

bool has_control_character(std::string_view text);

/// With spaces for control characters, so that it neither breaks a line nor steers a terminal.
std::string printable(std::string text);

/// "1 run" or "2 runs".
std::string counted(std::uint64_t count, const std::string& noun);

/// "a, b, c", cut short when the list is long.
std::string listed(const std::vector<std::string>& names);

/// The end of a message about an unknown name: the nearest known one if any is near, else all of them.
std::string suggestion(std::string_view unknown, const std::vector<std::string>& known);

}  // namespace swarmfit
