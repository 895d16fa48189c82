#include "src/data/quick_number.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace swarmfit::test {
namespace {

/// Returns whether the cell was taken. If so, it must read as it does in the general parser, and in strtod.
bool check(std::string cell, char around = ',') {
  const std::string margin(data::kCellMargin, around);
  const std::string text = margin + cell + margin;
  data::Number found;
  if (!data::parse_quickly(std::string_view(text).substr(margin.size(), cell.size()), found)) return false;
  const data::Number general = data::parse_number(cell).value_or(data::Number{.mark = '!'});
  EXPECT_EQ(std::pair(found.mark, found.plain), std::pair(general.mark, general.plain)) << cell;
  std::ranges::replace(cell, ',', '.');
  EXPECT_EQ(std::bit_cast<std::uint64_t>(found.value),
            std::bit_cast<std::uint64_t>(std::strtod(cell.c_str(), nullptr)))
      << cell;
  return true;
}

TEST(QuickNumber, TakesTheUsualSpellings) {
  for (const char* cell : {"0", "-0", "0.0", "-0.000", "7", "1234567", "-2,5", "1.5E+01",
                           "0.00012345678901234567", "-9.999999999999999999e-09", "9999999.999999999999"})
    EXPECT_TRUE(check(cell)) << cell;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> uniform(0.001, 100);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double value = uniform(random);
    ASSERT_TRUE(check(fmt::format("{:.17g}", value)) && check(fmt::format("{:.18e}", -value))) << value;
  }
}

TEST(QuickNumber, NeverMisroundsNearATie) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> power(-9, 7);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double below = std::pow(10, power(random));
    const long double tie = (static_cast<long double>(below) + std::nextafter(below, HUGE_VAL)) / 2;
    for (const int decimals : {16, 17, 18}) check(fmt::format("{:.{}e}", tie, decimals));
  }
  // These are ties exactly.
  for (const char* cell : {"9.007199254740993e+15", "9.007199254740995e+15", "4.5035996273704965e+15"})
    check(cell);
}

TEST(QuickNumber, TakesNothingElseWhateverLiesAroundTheCell) {
  constexpr std::string_view kLetters = "0000123456789.,-+eE /:\xFA";
  constexpr std::size_t kDigits = 13;
  std::mt19937 random(3);
  for (int trial = 0; trial < 200'000 && !testing::Test::HasFailure(); ++trial) {
    const auto draw = [&](std::size_t most, std::size_t kinds) {
      std::string text(random() % (most + 1), '0');
      for (char& letter : text) letter = kLetters[random() % kinds];
      return text;
    };
    std::string cell = draw(9, kDigits);
    if (trial % 4 != 0) cell.append(".").append(random() % 8, '0').append(draw(20, kDigits));
    if (trial % 3 == 0) cell.append(trial % 2 == 0 ? "e-" : "e+").append(draw(3, kDigits));
    cell.insert(random() % (cell.size() + 1), draw(1, kLetters.size()));
    check(cell, kLetters[random() % kLetters.size()]);
  }
}

}  // namespace
}  // namespace swarmfit::test
