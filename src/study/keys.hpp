#pragma once

#include "swarmfit/study.hpp"

namespace swarmfit {

/// Null if there is none.
const StudyKey* find_key(std::string_view name);

std::vector<std::string> key_names(StudyKey::Place place);

/// Those of any problem, and those of that kind.
std::vector<std::string> problem_key_names(StudyKey::Place kind);

/// Of a [[problem]].
StudyKey::Place kind_of(const Section& section);

/// A list as a flag or a default spells it.
std::vector<std::string> split_list(std::string_view text, char separator = ',');

/// Whether each of the key's flags adds an item, since an item may have commas.
inline bool is_repeated(const StudyKey& key) { return key.name == "setup" || key.name == "sbatch"; }

}  // namespace swarmfit
