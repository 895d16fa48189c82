#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "src/reference/draws.hpp"

namespace swarmfit::reference {

// The draws of one descent. `step` is the number of steps already done, and layers count from 0.
class DescentDraws {
 public:
  DescentDraws(std::uint32_t seed, std::uint32_t run, std::uint32_t fold) : key_{seed, run}, fold_(fold) {}

  double start(int coordinate) const { return cell(kStart, 0, 0, 0, coordinate, 0); }
  double dropout(int step, int layer, int place, int unit, int units) const {
    return cell(kDropout, step, layer, place, unit, units);
  }
  // The bias counts as the input after the last.
  double noise(int step, int layer, int input, int unit, int units) const {
    return cell(kNoise, step, layer, input, unit, units);
  }

  // A Feistel network permutes a power of four; walking along its cycles brings that down to `rows`.
  std::vector<int> order(int epoch, int rows) const {
    const Words keys = words(kOrder, epoch, 2, 0, 0);
    const auto end = static_cast<std::uint32_t>(rows);
    const auto half = std::max<std::uint32_t>(1, (std::bit_width(end - 1) + 1) / 2);
    std::vector<int> result;
    for (std::uint32_t place = 0; place < end; ++place) {
      std::uint32_t row = feistel(place, half, keys);
      while (row >= end) row = feistel(row, half, keys);
      result.push_back(static_cast<int>(row));
    }
    return result;
  }

 private:
  enum Purpose : std::uint32_t { kStart = 3, kOrder = 4, kDropout = 5, kNoise = 6 };

  static std::uint32_t mix(std::uint32_t value) {
    value *= 0x9E3779B1;
    value ^= value >> 15;
    value *= 0x85EBCA77;
    return value ^ value >> 13;
  }

  static std::uint32_t feistel(std::uint32_t value, std::uint32_t half, const Words& keys) {
    const std::uint32_t mask = (1U << half) - 1;
    std::uint32_t left = value >> half, right = value & mask;
    for (const std::uint32_t key : keys.bits) {
      left ^= mix(right ^ key) & mask;
      std::swap(left, right);
    }
    return left << half | right;
  }

  double cell(Purpose purpose, int clock, int draw, int row, int column, int width) const {
    return words(purpose, clock, 0, draw, row * ((width + 3) / 4) + column / 4).uniform(column % 4);
  }

  Words words(Purpose purpose, std::uint32_t clock, std::uint32_t scope, std::uint32_t draw,
              std::uint32_t index) const {
    return {philox({index, clock, purpose << 24 | scope << 16 | draw, fold_}, key_)};
  }

  std::array<std::uint32_t, 2> key_;
  std::uint32_t fold_;
};

}  // namespace swarmfit::reference
