#pragma once

#include "src/model/model.hpp"

namespace swarmfit {

/// Has a table read with the model's targets, task and categories, where the request names none.
void request_like(const Model& model, DataRequest& request);

/// Gives a table the model's features, categories and classes, in the model's order. Columns go by their
/// names. Throws InputError, with a message that starts with `where`.
void conform(Dataset& data, const Model& model, const std::string& where);

}  // namespace swarmfit
