#include <gmock/gmock.h>

#include <cmath>
#include <functional>

#include "src/model/choices.hpp"
#include "src/reference/backpropagation.hpp"
#include "src/reference/synthetic_gradients.hpp"
#include "tests/reference/problems.hpp"

namespace swarmfit::reference {
namespace {

Point central_differences(const std::function<double(const Point&)>& function, const Point& point) {
  Point gradient(point.size());
  for (std::size_t j = 0; j < point.size(); ++j) {
    Point above = point, below = point;
    above[j] += 1e-6;
    below[j] -= 1e-6;
    gradient[j] = (function(above) - function(below)) / 2e-6;
  }
  return gradient;
}

struct Variant {
  DescentSetup setup;
  bool batch_norm = false;
  std::vector<Rows> masks;

  Pass pass_at(const Point& point) const { return {setup.network, point, setup.inputs, masks, batch_norm}; }

  // The loss comes from `network_loss`, which shares no code with the gradient. That knows neither dropout
  // nor batch normalisation, so with those it gets only the output layer.
  double loss_at(const Point& point) const {
    if (!batch_norm && masks.empty()) return network_loss(setup.network, point, setup.inputs, setup.targets);
    const LayerLayout last = layout_of(setup.network).back();
    NetworkShape top = setup.network;
    top.widths = {last.inputs, last.units};
    Point weights(point.begin() + last.first_weight, point.begin() + weight_count(setup.network));
    weights.insert(weights.end(), point.begin() + last.first_bias, point.begin() + dim_of(setup.network));
    const Pass pass = pass_at(point);
    return network_loss(top, weights, pass.record(pass.depth() - 1).inputs, setup.targets);
  }
};

Variant variant_of(const NetworkShape& shape, bool dropout, bool batch_norm) {
  Variant variant{small_problem("sgd", shape), batch_norm, {}};
  for (int u = 0; batch_norm && u < hidden_units(shape); ++u) variant.setup.start.push_back(0.7 + 0.1 * u);
  for (int l = 1; dropout && l + 1 < std::ssize(shape.widths); ++l) {
    Rows& mask = variant.masks.emplace_back(variant.setup.inputs.size(), Point(shape.widths[l], 1.25));
    for (std::size_t r = 0; r < mask.size(); ++r) mask[r][(r + l) % mask[r].size()] = 0;
  }
  return variant;
}

void for_each_variant(const std::function<void(const Variant&)>& check) {
  for (const auto& hidden : kActivations) {
    for (const auto& output : kOutputs) {
      for (const auto& loss : kLosses) {
        if (counts_classes(loss.value) || !suits(loss.value, output.value)) continue;
        for (int extras = 0; extras < 4; ++extras) {
          const bool dropout = extras % 2 == 1, batch_norm = extras >= 2;
          SCOPED_TRACE(testing::Message() << hidden.name << ' ' << output.name << ' ' << loss.name
                                          << " dropout " << dropout << " batch norm " << batch_norm);
          check(variant_of({{3, 5, 4, 3}, hidden.value, output.value, loss.value}, dropout, batch_norm));
        }
      }
    }
  }
}

TEST(ReferenceGradient, MatchesCentralDifferences) {
  for_each_variant([](const Variant& variant) {
    const DescentSetup& setup = variant.setup;
    const Pass pass = variant.pass_at(setup.start);
    for (const double l2 : {0.0, 0.3}) {
      Point gradient = pass.gradient_from(pass.output_deltas(setup.targets));
      add_l2_gradient(setup.network, l2, setup.start, gradient);
      const auto objective = [&](const Point& at) {
        return variant.loss_at(at) + l2_penalty(setup.network, l2, at);
      };
      EXPECT_THAT(gradient, near(central_differences(objective, setup.start), 1e-7));
    }
  });
}

TEST(ReferenceGradient, TheCompositeErrorIsTheSquaredErrorOfTheLogits) {
  for (const Loss loss : {Loss::mse, Loss::row_sse}) {
    const DescentSetup setup = small_problem("sgd", {{3, 4, 2}, Activation::tanh, Activation::logsig, loss});
    NetworkShape bare = setup.network;
    bare.output = Activation::linear;
    Rows logits = setup.targets;
    for (Point& row : logits) {
      for (double& target : row) target = target == 1 ? std::log(19) : -std::log(19);
    }
    const auto objective = [&](const Point& at) { return network_loss(bare, at, setup.inputs, logits); };
    const Pass pass(setup.network, setup.start, setup.inputs);
    EXPECT_THAT(pass.gradient_from(pass.output_deltas(setup.targets, true)),
                near(central_differences(objective, setup.start), 1e-7));
  }
}

TEST(ReferenceDni, TrueSlopesGiveBackpropagationExactly) {
  for_each_variant([](const Variant& variant) {
    const Pass pass = variant.pass_at(variant.setup.start);
    const Rows deltas = pass.output_deltas(variant.setup.targets);
    Point unused(pass.point().size());
    const Rows upper = pass.step_back(2, deltas, unused);
    const std::vector<Rows> slopes = {pass.step_back(1, pass.deltas_from(1, upper), unused), upper};

    const Decoupled decoupled = decoupled_gradient(pass, deltas, slopes);
    EXPECT_EQ(decoupled.gradient, pass.gradient_from(deltas));
    EXPECT_EQ(decoupled.slopes, slopes);
  });
}

TEST(ReferenceDni, TheFirstStepMovesOnlyTheOutputLayerAndEachFurtherStepOneMore) {
  DescentSetup setup = small_problem("dni", {{3, 5, 4, 3}},
                                     {{"learning_rate", 0.01},
                                      {"synthesiser_rate", 0.001},
                                      {"momentum", 0.9},
                                      {"decay", 0.999},
                                      {"epsilon", 1e-8}});
  const std::vector<LayerLayout> layers = layout_of(setup.network);
  for (setup.epochs = 1; setup.epochs <= 3; ++setup.epochs) {
    const Point weights = descend(setup);
    for (int l = 0; l < 3; ++l) {
      for (int u = 0; u < layers[l].units; ++u) {
        for (int i = 0; i <= layers[l].inputs; ++i) {
          const int j = i < layers[l].inputs ? layers[l].weight(u, i) : layers[l].bias(u);
          EXPECT_EQ(weights[j] != setup.start[j], l >= 3 - setup.epochs)
              << setup.epochs << " epochs, at " << j;
        }
      }
    }
  }
}

}  // namespace
}  // namespace swarmfit::reference
