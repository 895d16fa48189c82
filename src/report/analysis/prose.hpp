#pragma once

#include "src/report/analysis/analysis.hpp"

// What the report says in words. All of it is plain text.
namespace swarmfit::report {

/// The finding, in short paragraphs that claim no more than the tests show.
std::vector<std::string> finding(const Analysis& analysis);

/// Who leads on one problem, and over whom significantly.
std::string problem_finding(const Analysis& analysis, const Comparison& comparison);

/// Faults of the study or of its folder that could mislead a reader.
std::vector<std::string> warnings(const Analysis& analysis);

/// Limits that even a sound study of this design has.
std::vector<std::string> limits(const Analysis& analysis);

/// Paragraphs for a paper's methods section.
std::vector<std::string> methods(const Analysis& analysis);

}  // namespace swarmfit::report
