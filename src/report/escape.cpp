#include "src/report/escape.hpp"

#include <fmt/core.h>

#include <map>

#include "src/report/words.hpp"

namespace swarmfit::report {
namespace {

using Replacements = std::map<std::string_view, std::string_view>;

// Brackets and stars would be read as options of the \\ before them, and the others would form ligatures.
const Replacements& latex_commands() {
  // clang-format off
  static const Replacements commands{
      {"\\", "\\textbackslash{}"}, {"{", "\\{"}, {"}", "\\}"}, {"$", "\\$"}, {"&", "\\&"}, {"#", "\\#"},
      {"%", "\\%"}, {"_", "\\_"}, {"^", "\\textasciicircum{}"}, {"~", "\\textasciitilde{}"},
      {"<", "\\textless{}"}, {">", "\\textgreater{}"}, {"|", "\\textbar{}"}, {"\"", "\\texttt{\\char34}"},
      {"'", "\\textquotesingle{}"}, {"`", "\\textasciigrave{}"}, {"[", "{[}"}, {"]", "{]}"}, {"*", "{*}"},
      {"–", "\\textendash{}"}, {"—", "\\textemdash{}"}, {"‘", "`{}"}, {"’", "'{}"}, {"“", "``"}, {"”", "''"},
      {"…", "\\dots{}"}, {"€", "\\texteuro{}"}, {"∞", "$\\infty$"}, {"−", "$-$"}, {"²", "$^2$"}, {"±", "$\\pm$"},
      {"×", "$\\times$"}, {"≤", "$\\le$"}, {"≥", "$\\ge$"}, {"α", "$\\alpha$"}, {"β", "$\\beta$"},
      {"γ", "$\\gamma$"}, {"δ", "$\\delta$"}, {"ε", "$\\epsilon$"}, {"η", "$\\eta$"}, {"θ", "$\\theta$"},
      {"λ", "$\\lambda$"}, {"μ", "$\\mu$"}, {"π", "$\\pi$"}, {"ρ", "$\\rho$"}, {"σ", "$\\sigma$"},
      {"τ", "$\\tau$"}, {"φ", "$\\phi$"}, {"χ", "$\\chi$"}, {"ω", "$\\omega$"}, {"Δ", "$\\Delta$"}};
  // clang-format on
  return commands;
}

/// ASCII, Latin-1 and Latin Extended-A, but for a few letters.
bool pdflatex_has(std::string_view letter) {
  return letter < "\u0180" && std::string_view("ĦħĸĿŀŉŦŧſ").find(letter) == std::string_view::npos;
}

unsigned code_point(std::string_view letter) {
  unsigned code = static_cast<unsigned char>(letter[0]) & (0x7FU >> letter.size());
  for (const unsigned char byte : letter.substr(1)) code = code << 6U | (byte & 0x3FU);
  return code;
}

}  // namespace

std::string xml_text(std::string_view text) {
  static const Replacements entities{
      {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}};
  std::string result;
  for (const std::string_view letter : characters(text))
    result += entities.contains(letter) ? entities.at(letter) : letter;
  return result;
}

std::string markdown_text(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (std::string_view("\\`*_[]<>|&~$#").find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

std::string latex_text(std::string_view text) {
  std::string result;
  for (const std::string_view letter : characters(text)) {
    if (latex_commands().contains(letter)) {
      result += latex_commands().at(letter);
    } else if (pdflatex_has(letter)) {
      if ((letter == "-" || letter == ",") && result.ends_with(letter)) result += "{}";
      result += letter;
    } else {
      result += fmt::format(R"(\ifdefined\Umathchar {}\else(U+{:04X})\fi{{}})", letter, code_point(letter));
    }
  }
  return result;
}

std::string file_stem(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  std::string stem;
  for (const unsigned char letter : text) {
    if (letter < 0x80 && std::isalnum(letter) != 0) {
      stem += static_cast<char>(std::tolower(letter));
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  stem.resize(std::min(stem.size(), kLongest));
  if (stem.ends_with('-')) stem.pop_back();
  return stem;
}

}  // namespace swarmfit::report
