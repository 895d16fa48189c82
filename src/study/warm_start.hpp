#pragma once

#include "src/study/table_problem.hpp"

namespace swarmfit {

/// Of the rows that the split does not hold out, as the model reads them.
std::string rows_hash(const Model& model, const Dataset& data, const Provenance& rows);

/// The section with what the model fixes written in: its shape, its coding, a box that holds its weights, and
/// on the table that it came from, its split. Throws InputError where the section says otherwise.
Section started_from(const Model& model, Section section, const SectionReader& reader, bool same_table);

}  // namespace swarmfit
