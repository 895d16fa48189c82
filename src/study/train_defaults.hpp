#pragma once

#include "src/data/dataset.hpp"
#include "swarmfit/study.hpp"

namespace swarmfit {

/// Gives a study of that one table, which names no algorithm, the settings that it lacks. Returns them in
/// words.
std::string add_training_defaults(Study& study, const Dataset& data);

}  // namespace swarmfit
