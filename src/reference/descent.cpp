#include "src/reference/descent.hpp"

#include <algorithm>
#include <stdexcept>

#include "src/reference/descent_methods.hpp"
#include "src/reference/layout.hpp"

namespace swarmfit::reference {
namespace {

struct DescentMethod {
  Point (*run)(const DescentSetup&);
  bool takes_batches = false;
  bool takes_dropout_and_norm = false;
  bool least_squares = false;
};

DescentMethod find_method(const std::string& name) {
  if (name == "sgd" || name == "adam" || name == "rmsprop" || name == "dni") {
    return {.run = first_order, .takes_batches = true, .takes_dropout_and_norm = true};
  }
  if (name == "trainb" || name == "trainc") return {.run = first_order, .takes_batches = true};
  if (name == "rprop") return {.run = rprop};
  if (name == "sarprop") return {.run = sarprop};
  if (name == "lm") return {.run = levenberg_marquardt, .least_squares = true};
  if (name == "br") return {.run = bayesian_regularisation, .least_squares = true};
  throw std::invalid_argument("no reference for the method '" + name + "'");
}

bool have_width(const Rows& rows, int width) {
  return std::ranges::all_of(rows, [&](const Point& row) { return std::ssize(row) == width; });
}

void check(const DescentSetup& setup, const DescentMethod& method) {
  const auto require = [&](bool holds, const std::string& what) {
    if (!holds) throw std::invalid_argument(setup.method + " needs " + what);
  };
  const NetworkShape& shape = setup.network;
  require(shape.widths.size() >= 2 && std::ssize(setup.start) == dim_of(shape),
          "a start that fits the network");
  require(!setup.inputs.empty() && setup.inputs.size() == setup.targets.size() &&
              have_width(setup.inputs, shape.widths.front()) &&
              have_width(setup.targets, shape.widths.back()),
          "rows that fit the network");
  require(shape.loss != Loss::error_rate, "a loss with a gradient");
  require(shape.loss != Loss::cross_entropy || shape.output == Activation::softmax ||
              shape.output == Activation::logsig,
          "a softmax or logsig output for cross-entropy");

  const bool batch_norm = parameter(setup, "batch_norm") != 0;
  require(method.takes_batches || batch_rows(setup) == row_count(setup), "all rows in every step");
  require(method.takes_dropout_and_norm || (!batch_norm && parameter(setup, "dropout") == 0),
          "a network without dropout or batch normalisation");
  require(!batch_norm || batch_rows(setup) > 1, "two rows in a batch to normalise it");
  require(!method.least_squares || (is_squared(shape.loss) && !uses_composite(setup, 0)),
          "a plain squared error");
}

}  // namespace

std::vector<double> descend(const DescentSetup& setup) {
  const DescentMethod method = find_method(setup.method);
  check(setup, method);
  return method.run(setup);
}

}  // namespace swarmfit::reference
