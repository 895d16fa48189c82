#include "src/data/noise.hpp"

#include <cmath>
#include <numbers>

namespace swarmfit {

void add_noise(SampleTable& table, int tile_rows, std::span<const int> rows,
               std::span<const double> deviations, std::uint32_t seed, RunId id) {
  for (int i = 0; i < table.rows(); ++i) {
    const RandomStream stream = random_stream(seed, id, Purpose::noise, rows[i], Scope::cell, 0);
    RandomWords words{};
    for (std::size_t k = 0; k < deviations.size(); ++k) {
      if (k % 2 == 0) words = random_words(stream, k / 2);
      // Box and Muller's transform.
      const double radius = std::sqrt(-2 * std::log(1.0 - uniform_from(words.word[k % 2 * 2])));
      const double angle = 2 * std::numbers::pi * uniform_from(words.word[k % 2 * 2 + 1]);
      table.row_start(i)[k * tile_rows] += static_cast<float>(deviations[k] * radius * std::cos(angle));
    }
  }
}

}  // namespace swarmfit
