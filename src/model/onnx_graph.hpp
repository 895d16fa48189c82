#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace swarmfit {

/// Writes the few messages of onnx.proto that a dense network needs. Values are known by their names.
class OnnxGraph {
 public:
  /// TensorProto.DataType.
  enum Type : std::int32_t { kFloat = 1, kInt64 = 7, kString = 8, kDouble = 11 };

  using Shape = std::vector<std::int64_t>;

  /// These have any number of rows. Without `columns`, they are vectors.
  std::string input(const std::string& name, Type type, std::int64_t columns);
  void output(const std::string& name, const std::string& value, Type type, std::int64_t columns = 0);

  template <class T>
  std::string constant(Type type, const std::vector<T>& values, const Shape& shape = {}) {
    return raw_constant(type, std::as_bytes(std::span(values)),
                        shape.empty() ? Shape{std::ssize(values)} : shape);
  }
  std::string strings(const std::vector<std::string>& values);

  /// Returns the name of its result.
  std::string node(const std::string& operation, const std::vector<std::string>& inputs,
                   const std::map<std::string, std::int64_t>& attributes = {}, std::string name = {});

  /// The whole file.
  [[nodiscard]] std::string model(const std::map<std::string, std::string>& metadata) const;

 private:
  std::string raw_constant(Type type, std::span<const std::byte> bytes, const Shape& shape);
  std::string fresh_name() { return "v" + std::to_string(++values_); }

  std::string graph_;
  int values_ = 0;
};

}  // namespace swarmfit
