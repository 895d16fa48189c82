#include "src/support/hash.hpp"

#include <sha2.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace swarmfit {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string sha256_of(std::string_view bytes) {
  char digest[SHA256_DIGEST_STRING_LENGTH];
  return SHA256Data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), digest);
}

}  // namespace swarmfit
