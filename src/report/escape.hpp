#pragma once

#include <string>
#include <string_view>

// Each takes printable text, and returns what shows as that text and does nothing else.
namespace swarmfit::report {

/// For HTML and SVG, in an element or a quoted attribute.
std::string xml_text(std::string_view text);
std::string markdown_text(std::string_view text);
/// A letter that pdfLaTeX has no font for shows there as its code point, and as itself in XeLaTeX and
/// LuaLaTeX.
std::string latex_text(std::string_view text);

/// Lower-case ASCII letters, digits and single hyphens: safe in any file system, address or LaTeX command.
std::string file_stem(std::string_view text);

}  // namespace swarmfit::report
