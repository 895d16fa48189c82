#include "kernels/descent/methods.hpp"

#include <algorithm>

namespace swarmfit {
namespace {

using Parameters = std::vector<DescentParameter>;

constexpr int kMostFullBatchRows = 1024;
constexpr int kMiniBatchRows = 64;

Parameters operator+(Parameters first, const Parameters& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Parameters stopping(double min_grad, double max_fail) {
  Parameters some{{{"goal", 0, 0, 1e30, "stop at this training loss"}, &Descent::goal}};
  if (min_grad >= 0)
    some.push_back(
        {{"min_grad", min_grad, 0, 1e30, "stop at this length of the gradient"}, &Descent::min_grad});
  if (max_fail >= 0) {
    some.push_back({{"max_fail", max_fail, 0, 1e9,
                     "stop after this many worse epochs on the validation rows; 0 never", true},
                    &Descent::max_fail});
  }
  return some;
}

Parameters damping(double mu) {
  return {{{"mu", mu, 1e-20, 1e20, "first damping"}, &Descent::mu},
          {{"mu_dec", 0.1, 1e-6, 1, "its factor after a step that helps"}, &Descent::mu_dec},
          {{"mu_inc", 10, 1.01, 1e6, "and after one that does not"}, &Descent::mu_inc},
          {{"mu_max", 1e10, 1e-20, 1e30, "stop past this damping"}, &Descent::mu_max}};
}

std::vector<GradientMethod> all_methods() {
  constexpr int kAbsent = -1;
  // Six epochs, as in MATLAB, are too few for methods whose epoch is one small step.
  constexpr int kPatience = 100;
  const Parameters composite{
      {{"composite", 0, 0, 1, "share of the run that lowers the error before the output's logsig"},
       &Descent::composite}};
  const Parameters matlab = Parameters{{{"learning_rate", 0.01, 1e-12, 1e12, "lr"}, &Descent::learning_rate},
                                       {{"momentum", 0.9, 0, 0.9999, "mc"}, &Descent::momentum}} +
                            composite;
  const Parameters stochastic =
      Parameters{{{"learning_rate", 0, 0, 1e12, "0 has it chosen by short trials"}, &Descent::learning_rate},
                 {{"batch", 0, 0, 2e9, "rows in a step; 0 means all up to 1024 rows, else 64", true},
                  &Descent::batch},
                 {{"dropout", 0, 0, 0.95, "chance of dropping a hidden unit in training"}, &Descent::dropout},
                 {{"batch_norm", 0, 0, 1, "1 normalises the hidden layers", true}, &Descent::batch_norm}} +
      composite + stopping(kAbsent, kPatience);
  const Parameters epsilon{
      {{"epsilon", 1e-8, 1e-30, 1, "added to the gradient's running size"}, &Descent::epsilon}};
  const Parameters adam =
      Parameters{
          {{"momentum", 0.9, 0, 0.9999, "beta 1"}, &Descent::momentum},
          {{"decay", 0.999, 0, 0.999999, "beta 2"}, &Descent::decay},
          {{"cooldown", 0, 0, 1, "share of the run over which the rate falls to 0"}, &Descent::cooldown}} +
      epsilon + stochastic;
  const Parameters resilient =
      Parameters{{{"first_step", 0.1, 1e-6, 50, "first step of every weight"}, &Descent::first_step}} +
      composite + stopping(kAbsent, kPatience);
  const Descent tuned_adam{.rule = Rule::adam, .highest_rate = 0.3, .fallback_rate = 0.001};

  return {
      {"trainb",
       "MATLAB's batch gradient descent with momentum",
       {.rule = Rule::learngdm, .nguyen_widrow = true},
       matlab + stopping(1e-6, 6)},
      {"trainc",
       "MATLAB's descent row by row, in the table's order",
       {.rule = Rule::learngdm, .nguyen_widrow = true, .shuffles = false, .keeps_last = true, .batch = 1},
       matlab + stopping(kAbsent, kAbsent)},
      {"lm",
       "Levenberg-Marquardt, as MATLAB's trainlm",
       {.rule = Rule::lm, .nguyen_widrow = true},
       damping(0.001) + stopping(1e-7, 6)},
      {"br",
       "Bayesian regularisation, as MATLAB's trainbr (Foresee and Hagan 1997)",
       {.rule = Rule::br, .nguyen_widrow = true, .keeps_last = true},
       damping(0.005) + stopping(1e-7, kAbsent)},
      {"sgd",
       "Gradient descent with momentum",
       {.rule = Rule::sgd, .highest_rate = 3, .fallback_rate = 0.01},
       Parameters{{{"momentum", 0.9, 0, 0.9999, "share of the last step that is kept"}, &Descent::momentum}} +
           stochastic},
      {"adam", "Adam (Kingma and Ba 2015)", tuned_adam, adam},
      {"rmsprop",
       "RMSProp",
       {.rule = Rule::rmsprop, .highest_rate = 0.1, .fallback_rate = 0.01},
       Parameters{{{"decay", 0.99, 0, 0.999999, "rho"}, &Descent::decay}} + epsilon + stochastic},
      {"rprop", "iRprop- (Igel and Huesken 2000)", {.rule = Rule::rprop}, resilient},
      {"sarprop",
       "Rprop with annealed decay and noise (Treadgold and Gedeon 1998)",
       {.rule = Rule::sarprop},
       resilient},
      {"lbfgs",
       "Limited-memory BFGS, with a strong Wolfe line search",
       {.rule = Rule::lbfgs},
       Parameters{{{"history", 10, 1, 1000, "pairs of steps and gradient changes remembered", true},
                   &Descent::history}} +
           stopping(1e-7, 20)},
      {"dni", "Adam on synthetic gradients (Jaderberg et al. 2016)", tuned_adam,
       Parameters{{{"synthesiser_rate", 0.001, 1e-12, 1e3, "learning rate of the synthesisers"},
                   &Descent::synthesiser_rate}} +
           adam},
  };
}

}  // namespace

Descent GradientMethod::settings(std::span<const double> values, int rows) const {
  Descent descent = fixed;
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    descent.*parameters[k].field = values.empty() ? parameters[k].standard : values[k];
    if (parameters[k].field == &Descent::batch && descent.batch == 0 && rows > kMostFullBatchRows)
      descent.batch = kMiniBatchRows;
  }
  if (descent.batch >= rows) descent.batch = 0;
  // Adam's usual rate is meant for many small batches.
  if (descent.rule == Rule::adam && descent.batch == 0) descent.fallback_rate = 0.01;
  return descent;
}

const std::vector<GradientMethod>& gradient_methods() {
  static const std::vector<GradientMethod> kMethods = all_methods();
  return kMethods;
}

const GradientMethod* find_gradient_method(std::string_view name) {
  const auto found = std::ranges::find(gradient_methods(), name, &GradientMethod::name);
  return found == gradient_methods().end() ? nullptr : &*found;
}

}  // namespace swarmfit
