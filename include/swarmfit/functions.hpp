#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace swarmfit {

/// A benchmark function, such as classical/F9 or cec2017/F5, without its noise.
class BenchmarkFunction {
 public:
  /// The dimension defaults to 30, or to the function's only one. Throws InputError.
  explicit BenchmarkFunction(const std::string& name, std::optional<int> dim = {});

  /// Its number and its name.
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] int dim() const;
  [[nodiscard]] double minimum() const;

  /// The value of each `dim()` numbers. They need not lie in the box.
  [[nodiscard]] std::vector<double> operator()(std::span<const double> points) const;

 private:
  std::string label_;
  std::shared_ptr<const struct Benchmark> benchmark_;
};

}  // namespace swarmfit
