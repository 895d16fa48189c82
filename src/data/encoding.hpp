#pragma once

#include <string>
#include <string_view>

namespace swarmfit::data {

/// The place of the first byte that is a zero or no part of a UTF-8 character, or the size if there is none.
std::size_t end_of_utf8(std::string_view text);

/// Throws InputError, which names `source`.
std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& source);

/// Of any kind: LF, CRLF or CR.
std::size_t line_breaks(std::string_view text);

}  // namespace swarmfit::data
