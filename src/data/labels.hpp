#pragma once

#include <span>

#include "src/data/dataset.hpp"
#include "src/data/table.hpp"

namespace swarmfit::data {

/// Fills the labels and the classes of `dataset` from those rows of its target column. Throws InputError.
void read_labels(const Table& table, std::span<const std::uint32_t> rows, Dataset& dataset);

}  // namespace swarmfit::data
