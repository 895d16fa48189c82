#include <fmt/core.h>

#include "kernels/cpu/cpu_function.hpp"
#include "src/functions/catalog.hpp"
#include "swarmfit/error.hpp"
#include "swarmfit/functions.hpp"

namespace swarmfit {

BenchmarkFunction::BenchmarkFunction(const std::string& name, std::optional<int> dim) {
  const std::vector<const FunctionInfo*> found = find_functions(name);
  const FunctionInfo& function = *found.front();
  if (found.size() > 1)
    throw InputError(fmt::format("'{}' is a suite; name one function, such as {}", name, function.id));
  const int size = dim.value_or(function.usual_dim());
  if (const std::string fault = function.dim_fault(size); !fault.empty()) throw InputError(fault);
  label_ = function.label();
  benchmark_ = std::make_shared<Benchmark>(function.make(size));
}

int BenchmarkFunction::dim() const { return benchmark_->problem.dim(); }

double BenchmarkFunction::minimum() const { return benchmark_->minimum; }

std::vector<double> BenchmarkFunction::operator()(std::span<const double> points) const {
  if (points.size() % dim() != 0)
    throw InputError(fmt::format("{} numbers are not whole points of {} coordinates", points.size(), dim()));
  constexpr std::size_t kBlock = 64;
  Crew crew(1);
  FunctionObjective objective(chosen_instruction_set(), benchmark_->problem, crew);
  const int stride = round_up(dim(), 2);
  std::vector<double> values(points.size() / dim());
  std::vector<double> padded(std::min(kBlock, values.size()) * stride);
  for (std::size_t first = 0; first < values.size(); first += kBlock) {
    const std::size_t count = std::min(kBlock, values.size() - first);
    for (std::size_t k = 0; k < count; ++k)
      std::copy_n(&points[(first + k) * dim()], dim(), &padded[k * stride]);
    objective.score(padded.data(), stride, static_cast<int>(count), &values[first]);
  }
  return values;
}

}  // namespace swarmfit
