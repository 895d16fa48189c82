#include "src/functions/cec_data.hpp"

#include <fmt/core.h>

#include <charconv>

#include "src/support/files.hpp"
#include "src/support/hash.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

/// A line of shifts has this many, whatever the dimension.
constexpr int kShiftLength = 100;

constexpr int kDims[] = {2, 10, 20, 30, 50, 100};

/// For F1 to F30 at each dimension: the low half of the XXH3 of the numbers that are read, each file's hash
/// seeding the next. Numbers are hashed, not bytes, since copies differ in their line endings.
constexpr std::uint32_t kChecksums[][std::size(kDims)] = {
    {0x3ab902f3, 0x4f6ef3e3, 0x2e667fcb, 0x949da385, 0xf9fe1e10, 0xdbe66920},
    {0, 0, 0, 0, 0, 0},
    {0xfa185fc4, 0xa5d8a0d9, 0xee8aff8c, 0x091c5aa5, 0x54eed1fb, 0xf4c80a00},
    {0x69dc65c3, 0xf6aff9b2, 0x5fabc7d0, 0x0d6c255a, 0x0b2983a0, 0xa4938f6c},
    {0xc007d4d6, 0x357998b2, 0x0bbaa215, 0x76f4af90, 0x0ad06375, 0x4121714e},
    {0x39858938, 0x03dcaed6, 0x42edfb0a, 0x70e3b68c, 0x04c6ce0f, 0x007771a3},
    {0x1063fe37, 0xa927a742, 0xab0e7650, 0x6473f2ef, 0x38c3c133, 0x3934ffd0},
    {0x40938d8f, 0xda63a67b, 0x84ded8b3, 0x1eb13e38, 0x589b1b40, 0x0b71f9e6},
    {0x948e7c32, 0xc81838f0, 0xc1c94df1, 0xa1698b41, 0xd4bd3cf8, 0x7b8d6af2},
    {0xa65ec56f, 0x42b8d2a7, 0x46b2f80a, 0x092514c4, 0x7d1df4c2, 0x1ff19fd7},
    {0, 0xdd56b780, 0, 0x20894f0e, 0x6cb142bb, 0x9ed365ff},
    {0, 0x982fdd58, 0, 0x7aefdfca, 0xa7407137, 0x05752c09},
    {0, 0x25a66abc, 0, 0x938c6311, 0x079c4e62, 0xb370a381},
    {0, 0xce799d11, 0, 0xefceac8b, 0x2cd05a90, 0xda2f6c6d},
    {0, 0x679e167f, 0, 0xe705c1fd, 0xf5dea55f, 0x4ac98741},
    {0, 0x0bfcc454, 0, 0x7b85f5fa, 0xbcfbb8e7, 0x942730e4},
    {0, 0xc7d70994, 0, 0xc954855d, 0xb62ed72b, 0x49a20fe6},
    {0, 0x8651d181, 0, 0xbc083d98, 0x96720a74, 0x3e9199b1},
    {0, 0x3be258c5, 0, 0xe570c4f2, 0x27b19f5e, 0x1dded891},
    {0, 0x94d75b98, 0x46b2851e, 0x7c42cbba, 0x98071dc6, 0xcfd68487},
    {0, 0x9f0ca8d1, 0x3a2cb5e0, 0x2deada22, 0x3805791c, 0xceab51f6},
    {0, 0x8a369019, 0xc50f9e85, 0xc2e31f7b, 0x2d2b14d2, 0xc610b96a},
    {0x1395e892, 0x27bbc71d, 0x368fdf5d, 0xb4b5f598, 0x351b8b10, 0xd455348c},
    {0x71414b37, 0x17131d95, 0x3b1cf81c, 0x2c34e5e5, 0x67469739, 0x8b79ebb2},
    {0xaafe764e, 0x1f1de6d8, 0x9a03fcd7, 0xd489eea5, 0xa0c30384, 0x3f5db062},
    {0x8f206fd9, 0x497c38da, 0xf7ef9d06, 0xde446550, 0x43fb56c6, 0x139ddcf2},
    {0xecb989c0, 0xa70de61c, 0x5f2e5f74, 0xf6cbb04c, 0xf2d7a37f, 0x9ac776d1},
    {0xb47dd81f, 0xa47fbb9a, 0xeeb6bbdb, 0xbb0b1fa2, 0x889ddc57, 0xd9898216},
    {0, 0x1a9adf6a, 0, 0xd663265f, 0x5089959c, 0x8bdc182f},
    {0, 0x0a17f747, 0, 0x97a7a7b3, 0x8c52a05a, 0x16443a9e},
};

/// The first `count`, or fewer if the text ends or goes wrong.
std::vector<double> numbers_of(std::string_view text, std::size_t count) {
  std::vector<double> numbers;
  while (numbers.size() < count) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    double value = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (status != std::errc{}) break;
    numbers.push_back(value);
    text.remove_prefix(end - text.data());
  }
  return numbers;
}

}  // namespace

std::vector<std::string> CecCase::files() const {
  std::vector<std::string> names{fmt::format("shift_data_{}.txt", number),
                                 fmt::format("M_{}_D{}.txt", number, dim)};
  if (permutes) names.push_back(fmt::format("shuffle_data_{}_D{}.txt", number, dim));
  return names;
}

std::optional<std::vector<CecFrame>> parse_cec_data(const CecCase& wanted,
                                                    const std::vector<std::string>& texts) {
  const std::ptrdiff_t dim = wanted.dim;
  const std::ptrdiff_t lengths[] = {kShiftLength, dim * dim, dim};
  NumberRows numbers;
  std::uint64_t hash = 0;
  for (std::size_t k = 0; k < texts.size(); ++k) {
    const std::size_t count = lengths[k] * wanted.components;
    if (numbers.emplace_back(numbers_of(texts[k], count)).size() < count) return {};
    hash = hash_of(numbers.back(), hash);
  }
  if (static_cast<std::uint32_t>(hash) !=
      kChecksums[wanted.number - 1][std::ranges::find(kDims, dim) - kDims])
    return {};

  std::vector<CecFrame> frames(wanted.components);
  for (std::ptrdiff_t c = 0; c < wanted.components; ++c) {
    const auto own = [&](int file) { return numbers[file].begin() + c * lengths[file]; };
    frames[c].shift.assign(own(0), own(0) + dim);
    for (std::ptrdiff_t row = 0; row < dim; ++row) {
      frames[c].matrix.emplace_back(own(1) + row * dim, own(1) + (row + 1) * dim);
      if (wanted.permutes) frames[c].order.push_back(static_cast<int>(own(2)[row]) - 1);
    }
  }
  return frames;
}

std::filesystem::path cec_folder() { return data_folder() / "cec2017"; }

std::vector<CecFrame> load_cec_data(const CecCase& wanted) {
  const auto fault = [&](const std::string& what) {
    return InputError(fmt::format(
        "{}: {}; run 'swarmfit fetch cec2017', with --from ARCHIVE or FOLDER if there is no network",
        cec_folder().string(), what));
  };
  std::vector<std::string> texts;
  for (const std::string& name : wanted.files()) {
    if (!std::filesystem::is_regular_file(cec_folder() / name))
      throw fault(fmt::format("the CEC2017 data file {} is missing", name));
    texts.push_back(read_text(cec_folder() / name, "data file"));
  }
  if (auto frames = parse_cec_data(wanted, texts)) return *std::move(frames);
  throw fault(fmt::format("one of the CEC2017 data files {} is damaged", listed(wanted.files())));
}

}  // namespace swarmfit
