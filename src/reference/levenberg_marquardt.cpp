// MATLAB's trainlm and trainbr (Foresee and Hagan 1997). Both take damped Gauss-Newton steps on a weighted
// sum of squared errors and squared coordinates; trainbr also re-estimates the weighting after each step.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "src/reference/backpropagation.hpp"
#include "src/reference/cholesky.hpp"
#include "src/reference/descent_methods.hpp"

namespace swarmfit::reference {
namespace {

// The objective is errors * sum(e^2) + sum(coordinates[j] * w[j]^2).
struct Weighting {
  double errors;
  Point coordinates;
};

// Half the objective's gradient, and half the Gauss-Newton estimate of its Hessian.
struct Quadratic {
  Point slope;
  Rows curvature;
};

double squared_errors(const DescentSetup& setup, const Point& point) {
  return network_loss(setup.network, point, setup.inputs, setup.targets) * row_count(setup) *
         row_divisor(setup.network);
}

double objective(const DescentSetup& setup, const Weighting& weighting, const Point& point) {
  double total = weighting.errors * squared_errors(setup, point);
  for (std::size_t j = 0; j < point.size(); ++j) total += weighting.coordinates[j] * point[j] * point[j];
  return total;
}

// The gradient of one output, for a pass over one row.
Point jacobian_row(const Pass& pass, std::size_t output) {
  const int last = pass.depth() - 1;
  Point slopes(pass.record(last).outputs[0].size());
  slopes[output] = 1;
  return pass.gradient_from(pass.deltas_from(last, {slopes}));
}

Quadratic quadratic_at(const DescentSetup& setup, const Weighting& weighting, const Point& point) {
  const std::size_t dim = point.size();
  Quadratic model{Point(dim), Rows(dim, Point(dim))};
  for (int r = 0; r < row_count(setup); ++r) {
    const Pass pass(setup.network, point, {setup.inputs[r]});
    const Point& outputs = pass.record(pass.depth() - 1).outputs[0];
    for (std::size_t k = 0; k < outputs.size(); ++k) {
      const Point row = jacobian_row(pass, k);
      for (std::size_t i = 0; i < dim; ++i) {
        model.slope[i] += weighting.errors * row[i] * (outputs[k] - setup.targets[r][k]);
        for (std::size_t j = 0; j < dim; ++j) model.curvature[i][j] += weighting.errors * row[i] * row[j];
      }
    }
  }
  for (std::size_t j = 0; j < dim; ++j) {
    model.slope[j] += weighting.coordinates[j] * point[j];
    model.curvature[j][j] += weighting.coordinates[j];
  }
  return model;
}

std::optional<Point> damped_step(Quadratic model, double mu, Point point) {
  for (std::size_t j = 0; j < point.size(); ++j) model.curvature[j][j] += mu;
  const std::optional<Rows> factor = cholesky(model.curvature);
  if (!factor) return std::nullopt;
  const Point uphill = solve_factored(*factor, model.slope);
  for (std::size_t j = 0; j < point.size(); ++j) point[j] -= uphill[j];
  return point;
}

// One epoch: raises mu until a step lowers the objective. Says whether one did.
bool improve(const DescentSetup& setup, const Weighting& weighting, Point& point, double& mu) {
  const Quadratic model = quadratic_at(setup, weighting, point);
  const double before = objective(setup, weighting, point);
  while (mu <= parameter(setup, "mu_max")) {
    const std::optional<Point> trial = damped_step(model, mu, point);
    if (trial && objective(setup, weighting, *trial) < before) {
      point = *trial;
      mu = std::max(mu * parameter(setup, "mu_dec"), 1e-20);
      return true;
    }
    const double raised = mu * parameter(setup, "mu_inc");
    if (!(raised > mu)) break;  // The tries would never end.
    mu = raised;
  }
  return false;
}

// The most probable weighting, if the data determine `gamma` of the coordinates.
Weighting evidence(const DescentSetup& setup, const Point& point, double gamma) {
  const int residuals = row_count(setup) * setup.network.widths.back();
  const double errors = squared_errors(setup, point);
  const double squares = std::inner_product(point.begin(), point.end(), point.begin(), 0.0);
  return {errors == 0 ? 1 : (residuals - gamma) / (2 * errors),
          Point(point.size(), squares == 0 ? 1 : gamma / (2 * squares))};
}

}  // namespace

Point levenberg_marquardt(const DescentSetup& setup) {
  Point point = setup.start;
  Weighting weighting{1 / (row_count(setup) * row_divisor(setup.network)), Point(point.size())};
  std::fill_n(weighting.coordinates.begin(), weight_count(setup.network), setup.l2 / 2);
  double mu = parameter(setup, "mu");
  for (int epoch = 0; epoch < setup.epochs; ++epoch) {
    if (!improve(setup, weighting, point, mu)) break;
  }
  return point;
}

// It finds its own penalty, so `setup.l2` plays no part.
Point bayesian_regularisation(const DescentSetup& setup) {
  Point point = setup.start;
  const auto dim = static_cast<double>(point.size());
  Weighting weighting = evidence(setup, point, dim);
  if (weighting.errors <= 0) weighting.errors = 1;
  double mu = parameter(setup, "mu");
  for (int epoch = 0; epoch < setup.epochs; ++epoch) {
    if (!improve(setup, weighting, point, mu)) break;
    if (const std::optional<Rows> factor = cholesky(quadratic_at(setup, weighting, point).curvature)) {
      weighting = evidence(setup, point, dim - weighting.coordinates[0] * trace_of_inverse(*factor));
    }
  }
  return point;
}

}  // namespace swarmfit::reference
