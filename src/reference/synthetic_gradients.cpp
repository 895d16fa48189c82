#include "src/reference/synthetic_gradients.hpp"

#include "src/reference/descent_methods.hpp"

namespace swarmfit::reference {
namespace {

// What a synthesiser sees of each row: its layer's outputs, the targets and a 1.
Rows features_of(Rows outputs, const Rows& targets) {
  for (std::size_t r = 0; r < outputs.size(); ++r) {
    outputs[r].insert(outputs[r].end(), targets[r].begin(), targets[r].end());
    outputs[r].push_back(1);
  }
  return outputs;
}

Rows guess(const Point& matrix, const Rows& features) {
  const std::size_t width = features.front().size();
  Rows guesses(features.size(), Point(matrix.size() / width));
  for (std::size_t r = 0; r < features.size(); ++r) {
    for (std::size_t j = 0; j < matrix.size(); ++j)
      guesses[r][j / width] += matrix[j] * features[r][j % width];
  }
  return guesses;
}

// Of the guesses' squared error, summed over units and averaged over rows.
Point matrix_gradient(const Rows& features, const Rows& guesses, const Rows& slopes) {
  const std::size_t width = features.front().size();
  Point gradient(guesses.front().size() * width);
  for (std::size_t r = 0; r < features.size(); ++r) {
    for (std::size_t j = 0; j < gradient.size(); ++j) {
      const double error = guesses[r][j / width] - slopes[r][j / width];
      gradient[j] += 2 * error * features[r][j % width] / static_cast<double>(features.size());
    }
  }
  return gradient;
}

}  // namespace

Decoupled decoupled_gradient(const Pass& pass, const Rows& output_deltas, const std::vector<Rows>& guesses) {
  Decoupled result{Point(pass.point().size()), {}};
  for (int l = 0; l < pass.depth(); ++l) {
    const Rows deltas = l + 1 < pass.depth() ? pass.deltas_from(l, guesses[l]) : output_deltas;
    const Rows below = pass.step_back(l, deltas, result.gradient);
    if (l > 0) result.slopes.push_back(below);
  }
  return result;
}

Synthesisers::Synthesisers(const DescentSetup& setup) {
  const std::vector<int>& widths = setup.network.widths;
  for (std::size_t l = 1; l + 1 < widths.size(); ++l) {
    const int size = widths[l] * (widths[l] + widths.back() + 1);
    matrices_.emplace_back(size);
    rules_.push_back(update_rule(setup, parameter(setup, "synthesiser_rate"), size));
  }
}

// The method updates each layer as soon as it has run. Nothing later in the same batch reads what it has
// changed, so updating everything at the end gives the same numbers.
Point Synthesisers::guess_and_learn(const Pass& pass, const Rows& output_deltas, const Rows& targets) {
  std::vector<Rows> features, guesses;
  for (int l = 0; l < std::ssize(matrices_); ++l) {
    features.push_back(features_of(pass.record(l).outputs, targets));
    guesses.push_back(guess(matrices_[l], features[l]));
  }
  const Decoupled decoupled = decoupled_gradient(pass, output_deltas, guesses);
  for (int l = 0; l < std::ssize(matrices_); ++l) {
    rules_[l](matrices_[l], matrix_gradient(features[l], guesses[l], decoupled.slopes[l]));
  }
  return decoupled.gradient;
}

}  // namespace swarmfit::reference
