#pragma once

#include "src/study/method.hpp"
#include "src/support/json.hpp"

// The keys that only a hybrid has.
namespace swarmfit {

struct HybridKey {
  const char* name;
  const char* standard;
  const char* help;
};

std::span<const HybridKey> hybrid_keys();

/// `pair` is the hybrid's own name, such as "abc+lm", which may have defaults of its own.
HybridRecipe read_hybrid(const SectionReader& reader, std::string_view pair);

Json describe(const HybridRecipe& hybrid);

}  // namespace swarmfit
