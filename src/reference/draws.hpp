#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "src/reference/optimisers.hpp"
#include "src/reference/philox.hpp"

namespace swarmfit::reference {

// The four words of one Philox block.
struct Words {
  std::array<std::uint32_t, 4> bits;
  int kept = 24;  // As many bits as the engine's precision holds exactly.

  double uniform(int word) const { return std::ldexp(bits[word] >> (32 - kept), -kept); }
  int pick(int word, int n) const { return static_cast<int>((std::uint64_t{bits[word]} * n) >> 32); }
};

// The draws that make one batch. Each is a pure function of its address, so the order of use is free.
class Draws {
 public:
  Draws(const Setup& setup, std::uint32_t batch)
      : key_{setup.seed, setup.run},
        fold_(setup.fold),
        batch_(batch),
        blocks_per_row_((setup.dim + 3) / 4),
        uniform_bits_(setup.uniform_bits) {}

  double cell(int draw, int i, int j) const {
    return words(0, draw, i * blocks_per_row_ + j / 4).uniform(j % 4);
  }
  int cell_pick(int draw, int i, int j, int n) const { return static_cast<int>(cell(draw, i, j) * n); }
  Words agent(int i, int block = 0) const { return words(1, block, i); }
  Words run(int index = 0) const { return words(2, 0, index); }

 private:
  Words words(std::uint32_t scope, std::uint32_t draw, std::uint32_t index) const {
    return {philox({index, batch_, scope << 16 | draw, fold_}, key_), uniform_bits_};
  }

  std::array<std::uint32_t, 2> key_;
  std::uint32_t fold_;
  std::uint32_t batch_;
  int blocks_per_row_;
  int uniform_bits_;
};

// For a uniform that must not be 0.
inline double positive(double uniform) { return std::max(uniform, 0x1p-24); }

// Box-Muller: two independent standard normals from two uniforms.
inline std::array<double, 2> normals(double radius, double angle) {
  const double r = std::sqrt(-2 * std::log(1 - radius));
  return {r * std::cos(2 * std::numbers::pi * angle), r * std::sin(2 * std::numbers::pi * angle)};
}

// Mantegna's method for index 1.5. The floor keeps the step finite.
inline double levy(double radius, double angle) {
  const auto [z, divisor] = normals(radius, angle);
  return 0.6965745 * z / std::pow(std::max(std::abs(divisor), 1e-12), 2.0 / 3);
}

// Turns a pick among n - 1 into one among n that avoids `taken`.
inline int skipping(int pick, int taken) { return pick >= taken ? pick + 1 : pick; }

}  // namespace swarmfit::reference
