#pragma once

#include <string>
#include <vector>

#include "src/data/dataset.hpp"
#include "src/data/table.hpp"

namespace swarmfit::data {

/// Decides the targets, the features and the task, and adds each guess to `notes`.
/// The classes and the lists of categories are left empty. Throws InputError.
Schema assign_roles(const Table& table, const DataRequest& request, std::vector<std::string>& notes);

}  // namespace swarmfit::data
