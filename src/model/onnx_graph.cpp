#include "src/model/onnx_graph.hpp"

#include "src/support/protobuf_writer.hpp"

namespace swarmfit {
namespace {

using Writer = ProtobufWriter;

// The numbers of fields in onnx.proto, message by message.
enum { kIrVersion = 1, kProducerName, kProducerVersion, kGraph = 7, kOpsetImport, kMetadataProps = 14 };
enum { kOpsetVersion = 2 };
enum { kKey = 1, kValue };
enum { kNode = 1, kGraphName, kInitializer = 5, kGraphInput = 11, kGraphOutput };
enum { kNodeInput = 1, kNodeOutput, kOpType = 4, kAttribute };
enum { kAttributeName = 1, kAttributeInteger = 3, kAttributeType = 20 };
enum { kDims = 1, kDataType, kStringData = 6, kTensorName = 8, kRawData };
enum { kValueName = 1, kValueType };
enum { kTensorType = 1 };
enum { kElementType = 1, kShape };
enum { kDim = 1 };
enum { kDimValue = 1, kDimParam };

void describe_value(Writer info, const std::string& name, OnnxGraph::Type type, std::int64_t columns) {
  info.add_string(kValueName, name);
  Writer kind(info, kValueType);
  Writer tensor(kind, kTensorType);
  tensor.add_integer(kElementType, type);
  Writer shape(tensor, kShape);
  Writer(shape, kDim).add_string(kDimParam, "rows");
  if (columns > 0) Writer(shape, kDim).add_integer(kDimValue, columns);
}

}  // namespace

std::string OnnxGraph::input(const std::string& name, Type type, std::int64_t columns) {
  Writer graph(graph_);
  describe_value({graph, kGraphInput}, name, type, columns);
  return name;
}

void OnnxGraph::output(const std::string& name, const std::string& value, Type type, std::int64_t columns) {
  node("Identity", {value}, {}, name);
  Writer graph(graph_);
  describe_value({graph, kGraphOutput}, name, type, columns);
}

std::string OnnxGraph::raw_constant(Type type, std::span<const std::byte> bytes, const Shape& shape) {
  Writer graph(graph_);
  Writer tensor(graph, kInitializer);
  for (const std::int64_t size : shape) tensor.add_integer(kDims, size);
  tensor.add_integer(kDataType, type);
  std::string name = fresh_name();
  tensor.add_string(kTensorName, name);
  tensor.add_string(kRawData, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  return name;
}

std::string OnnxGraph::strings(const std::vector<std::string>& values) {
  Writer graph(graph_);
  Writer tensor(graph, kInitializer);
  tensor.add_integer(kDims, std::ssize(values));
  tensor.add_integer(kDataType, kString);
  for (const std::string& value : values) tensor.add_string(kStringData, value);
  std::string name = fresh_name();
  tensor.add_string(kTensorName, name);
  return name;
}

std::string OnnxGraph::node(const std::string& operation, const std::vector<std::string>& inputs,
                            const std::map<std::string, std::int64_t>& attributes, std::string name) {
  constexpr int kIntegerAttribute = 2;
  if (name.empty()) name = fresh_name();
  Writer graph(graph_);
  Writer node(graph, kNode);
  for (const std::string& input : inputs) node.add_string(kNodeInput, input);
  node.add_string(kNodeOutput, name);
  node.add_string(kOpType, operation);
  for (const auto& [key, value] : attributes) {
    Writer attribute(node, kAttribute);
    attribute.add_string(kAttributeName, key);
    attribute.add_integer(kAttributeInteger, value);
    attribute.add_integer(kAttributeType, kIntegerAttribute);
  }
  return name;
}

std::string OnnxGraph::model(const std::map<std::string, std::string>& metadata) const {
  // Old enough for any runtime in use.
  constexpr int kIr = 7;
  constexpr int kOpset = 13;
  std::string graph = graph_;
  Writer(graph).add_string(kGraphName, "swarmfit");
  std::string bytes;
  Writer model(bytes);
  model.add_integer(kIrVersion, kIr);
  model.add_string(kProducerName, "swarmfit");
  model.add_string(kProducerVersion, SWARMFIT_VERSION);
  model.add_string(kGraph, graph);
  Writer(model, kOpsetImport).add_integer(kOpsetVersion, kOpset);
  for (const auto& [key, value] : metadata) {
    Writer entry(model, kMetadataProps);
    entry.add_string(kKey, key);
    entry.add_string(kValue, value);
  }
  return bytes;
}

}  // namespace swarmfit
