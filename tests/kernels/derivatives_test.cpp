// The engines' gradients, Jacobians and steps, against finite differences and PyTorch.
#include "kernels/cpu/cpu_descents.hpp"
#include "kernels/cuda/gpu_descents.hpp"
#include "kernels/solvers/surface.hpp"
#include "src/reference/backpropagation.hpp"
#include "tests/kernels/subjects.hpp"
#include "tests/reference/problems.hpp"
#include "tests/reference/pytorch_cases.hpp"

namespace swarmfit::test {
namespace {

using reference::DescentSetup;
using reference::Point;

/// The reference's set-up as a job.
struct Posed {
  explicit Posed(const DescentSetup& setup)
      : problem{.network = Network(setup.network.widths, setup.network.hidden, setup.network.output,
                                   setup.network.loss),
                .lower = -1,
                .upper = 1,
                .most_rows = static_cast<int>(setup.inputs.size()),
                .shared_rows = true,
                .training_set = [rows = Trial::Table{setup.inputs, setup.targets}](
                                    RunId, int tile_rows) { return rows.packed(tile_rows); },
                .l2 = static_cast<float>(setup.l2)} {
    Recipe recipe{.gradient = find_gradient_method(setup.method), .iterations = setup.epochs};
    for (const Parameter& each : recipe.gradient->parameters)
      recipe.gradient_parameters.push_back(
          setup.parameters.contains(each.name) ? setup.parameters.at(each.name) : 0);
    job = plan_job(problem, recipe, setup.seed, 2);
    job.runs = {{setup.run, setup.fold}};
  }

  NetworkProblem problem;
  Job job{};
};

class Derivatives : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const std::string& name = GetParam();
    code_ = find_instruction_set(name);
    if (name.starts_with("emulated")) device_ = std::make_shared<emulation::EmulatedDevice>(small_card());
    if (name.starts_with("cuda") && !find_cuda_devices().devices.empty())
      device_ = find_cuda_devices().devices.front();
    if (code_ == nullptr && device_ == nullptr) GTEST_SKIP() << "this machine lacks " << name;
    if (device_ != nullptr) device_->attach();
  }

  /// The last weights, from the set-up's own start.
  Point descend(const DescentSetup& setup) {
    Posed posed(setup);
    Job& job = posed.job;
    job.engine = GetParam().ends_with("gemm") ? EngineKind::gemm : EngineKind::fused;
    Crew crew(1);
    const std::unique_ptr<DescentBatch> batch =
        device_ != nullptr ? make_gpu_descents(*device_, device_->stream(0), job, job.runs)
                           : make_cpu_descents(*code_, job, job.runs[0],
                                               std::make_shared<DescentTable>(job, job.runs[0]), crew);
    Attempt attempt{{setup.start.begin(), setup.start.end()},
                    {{.watch = Watch::end, .epochs = setup.epochs, .rate = job.descent.learning_rate}}};
    batch->start({&attempt, 1});
    while (attempt.ledger.stop == Stop::none) {
      batch->advance(false);
      batch->read_ledgers({&attempt, 1});
    }
    batch->collect({&attempt, 1});
    return {attempt.point.begin(), attempt.point.end()};
  }

 private:
  const InstructionSet* code_ = nullptr;
  std::shared_ptr<Device> device_;
};

template <class Function>
double central_difference(Point point, std::size_t weight, Function function) {
  constexpr double kStep = 1e-6;
  point[weight] += kStep;
  const double above = function(point);
  point[weight] -= 2 * kStep;
  return (above - function(point)) / (2 * kStep);
}

// The reference's tests do this for dropout and normalisation, and the engines' steps match the reference's.
TEST_P(Derivatives, GradientsMatchCentralDifferences) {
  for (const reference::NetworkShape& shape : every_objective({3, 5, 4, 3})) {
    if (counts_classes(shape.loss)) continue;
    DescentSetup setup = reference::small_problem("sgd", shape, {{"learning_rate", 1}});
    setup.l2 = 0.125;
    constexpr int kWeights = 3 * 5 + 5 * 4 + 4 * 3;
    const auto objective = [&](const Point& point) {
      return reference::network_loss(shape, point, setup.inputs, setup.targets) +
             setup.l2 / 2 * std::inner_product(point.begin(), point.begin() + kWeights, point.begin(), 0.0);
    };
    Point expected = setup.start;
    for (std::size_t j = 0; j < expected.size(); ++j)
      expected[j] -= central_difference(setup.start, j, objective);
    EXPECT_THAT(descend(setup), reference::near(expected, 3e-6))
        << name_of(kActivations, shape.hidden) << " " << name_of(kOutputs, shape.output) << " "
        << name_of(kLosses, shape.loss);
  }
}

TEST_P(Derivatives, StepsMatchPytorch) {
  const std::vector<reference::PytorchCase> cases = reference::pytorch_cases();
  ASSERT_GE(cases.size(), 3);
  for (const reference::PytorchCase& each : cases)
    EXPECT_THAT(descend(each.setup), reference::near(each.weights, 1e-5)) << each.name;
}

INSTANTIATE_TEST_SUITE_P(On, Derivatives, testing::ValuesIn(kEngineNames),
                         [](const auto& each) { return each.param; });

/// The solvers hold unit after unit, each with its bias last.
std::vector<std::ptrdiff_t> solver_order(const Network& network) {
  std::vector<std::ptrdiff_t> order;
  for (const Layer& layer : network.layers()) {
    for (int unit = 0; unit < layer.units; ++unit) {
      for (int input = 0; input < layer.inputs; ++input)
        order.push_back(layer.weights_at + unit * layer.inputs + input);
      order.push_back(layer.biases_at + unit);
    }
  }
  return order;
}

void expect_jacobian(const InstructionSet& code, const DescentSetup& setup) {
  const Posed posed(setup);
  const DescentTable table(posed.job, {});
  const DescentLayout layout = cpu_descent_layout(posed.job);
  Crew crew(1);
  CpuSlot slot(code, layout, {{}, table.values.data(), table.facts.rows, 0}, crew);
  std::ranges::copy(setup.start, slot.view().point);
  Surface surface(posed.problem.network, slot);
  const std::vector<std::ptrdiff_t> order = solver_order(posed.problem.network);
  int rows = 0;
  surface.for_each_jacobian_block(surface.start(), [&](const JacobianRows& block) {
    for (int row = 0; row < block.count; ++row, ++rows) {
      for (int output = 0; output < setup.network.widths.back(); ++output) {
        const auto value = [&](const Point& point) {
          return reference::network_outputs(setup.network, point, setup.inputs[row])[output];
        };
        Point found(order.size() + 1);
        Point expected(order.size() + 1, value(setup.start) - setup.targets[row][output]);
        block.for_each_entry(output, row, [&](int place, double entry) { found.at(place) = entry; });
        for (std::size_t k = 0; k < order.size(); ++k)
          expected[k] = central_difference(setup.start, order[k], value);
        EXPECT_THAT(found, reference::near(expected, 3e-6));
      }
    }
  });
  EXPECT_EQ(rows, setup.inputs.size());
}

TEST(Jacobian, MatchesCentralDifferences) {
  for (const InstructionSet* code : instruction_sets()) {
    for (const reference::NetworkShape& shape : every_objective({3, 17, 4, 3})) {
      if (shape.loss == Loss::mse) expect_jacobian(*code, reference::small_problem("lm", shape));
    }
  }
}

}  // namespace
}  // namespace swarmfit::test
