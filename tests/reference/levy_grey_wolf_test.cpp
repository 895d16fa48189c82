#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "src/reference/optimisers.hpp"

namespace swarmfit::reference {
namespace {

std::vector<Step> on_sphere(double step_scale, int iterations) {
  return trace(
      {.algorithm = "levy-gwo",
       .dim = 5,
       .lower = -4,
       .upper = 6,
       .population = 12,
       .budget = std::int64_t{12} * (iterations + 1),
       .seed = 7,
       .parameters = {{"step_scale", step_scale}},
       .objective = [](const Point& x) { return std::inner_product(x.begin(), x.end(), x.begin(), 0.0); }});
}

TEST(ReferenceLevyGwo, WithoutAWalkOnlyTheThreeBestWolvesStandStill) {
  const std::vector<Step> steps = on_sphere(0, 10);
  Step pack = steps[0];
  for (std::size_t t = 1; t < steps.size(); ++t) {
    for (int i = 0; i < 12; ++i) {
      const auto better =
          std::ranges::count_if(pack.losses, [&](double loss) { return loss < pack.losses[i]; });
      EXPECT_EQ(steps[t].proposals[i] == pack.proposals[i], better < 3)
          << "iteration " << t << ", wolf " << i;
    }
    for (int i = 0; i < 12; ++i) {
      if (steps[t].losses[i] >= pack.losses[i]) continue;
      pack.losses[i] = steps[t].losses[i];
      pack.proposals[i] = steps[t].proposals[i];
    }
  }
}

TEST(ReferenceLevyGwo, FindsTheBottomOfASphere) { EXPECT_LT(on_sphere(0.01, 100).back().best, 1e-6); }

}  // namespace
}  // namespace swarmfit::reference
