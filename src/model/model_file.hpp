#pragma once

#include <filesystem>

#include "src/model/model.hpp"

namespace swarmfit {

inline constexpr const char* kModelFile = "model.json";

void save_model(const Model& model, const std::filesystem::path& file);

/// From the file or its folder. Throws InputError.
Model load_model(const std::filesystem::path& place);

}  // namespace swarmfit
