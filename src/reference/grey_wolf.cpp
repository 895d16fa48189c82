// Grey Wolf Optimizer (Mirjalili, Mirjalili and Lewis 2014), and its variant in which the leaders make a Levy
// walk (Hashim and Abdullah 2018).
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "src/reference/methods.hpp"

namespace swarmfit::reference {
namespace {

// As in the authors' code, a beaten leader is dropped instead of moving down a rank, and a wolf that ties a
// leader is ignored.
void challenge(std::array<Agent, 3>& leaders, const Agent& wolf) {
  for (Agent& leader : leaders) {
    if (wolf.loss > leader.loss) continue;
    if (wolf.loss < leader.loss) leader = wolf;
    return;
  }
}

// Falls from 2 towards 0.
double reach(const Search& search) { return 2 * (1 - (search.iteration() - 1) / search.iterations()); }

// Coordinate j of the move of wolf i, which is now at `x`.
double follow(const std::array<Agent, 3>& leaders, double x, double a, const Draws& draws, int i, int j) {
  double sum = 0;
  for (int k = 0; k < 3; ++k) {
    const double leader = leaders[k].x[j];
    const double distance = std::abs(2 * draws.cell(2 * k + 1, i, j) * leader - x);
    sum += leader - a * (2 * draws.cell(2 * k, i, j) - 1) * distance;
  }
  return sum / 3;
}

// Ties go to the lower index.
std::array<int, 3> best_three(const Population& wolves) {
  std::vector<int> order(wolves.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) { return std::pair(wolves[i].loss, i); });
  return {order[0], order[1], order[2]};
}

}  // namespace

void grey_wolf(Search& search, Population wolves) {
  std::array<Agent, 3> leaders;
  leaders.fill({search.best().x, kInfinity});

  while (search.next_iteration()) {
    for (const Agent& wolf : wolves) challenge(leaders, wolf);
    const Draws draws = search.draws();
    const double a = reach(search);
    wolves = search.score(count(wolves),
                          [&](int i, int j) { return follow(leaders, wolves[i].x[j], a, draws, i, j); });
  }
}

void levy_grey_wolf(Search& search, Population wolves) {
  search.require_population(3);
  const double step_scale = search.parameter("step_scale");

  while (search.next_iteration()) {
    const std::array<int, 3> best = best_three(wolves);
    const std::array<Agent, 3> leaders = {wolves[best[0]], wolves[best[1]], wolves[best[2]]};
    const Draws draws = search.draws();
    const double a = reach(search);
    const Population trials = search.score(count(wolves), [&](int i, int j) {
      const double x = wolves[i].x[j];
      if (std::ranges::count(best, i) == 0) return follow(leaders, x, a, draws, i, j);
      return x + step_scale * (a / 2) * search.width() * levy(draws.cell(0, i, j), draws.cell(1, i, j));
    });
    keep_better(wolves, trials);
  }
}

}  // namespace swarmfit::reference
