#include "program/onnx/graph_writer.hpp"

#include <onnx/onnx_pb.h>

#include <climits>
#include <map>

#include "core/checks.hpp"
#include "lasius/system.hpp"

namespace lasius::detail {
namespace {

// The oldest versions that have all that the graphs use.
constexpr std::int64_t ir_version = 7;
constexpr std::int64_t opset_version = 13;
constexpr std::int64_t ml_opset_version = 2;
constexpr const char* ml_domain = "ai.onnx.ml";

onnx::TensorProto::DataType data_type_of(Element type) {
  if (type == Element::text) return onnx::TensorProto::STRING;
  return type == Element::real32 ? onnx::TensorProto::FLOAT : onnx::TensorProto::DOUBLE;
}

void declare_rows(const std::string& name, Element type, std::size_t columns,
                  onnx::ValueInfoProto& info) {
  info.set_name(name);
  onnx::TypeProto::Tensor& tensor = *info.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(data_type_of(type));
  tensor.mutable_shape()->add_dim()->set_dim_param("rows");
  tensor.mutable_shape()->add_dim()->set_dim_value(static_cast<std::int64_t>(columns));
}

struct AttributeSetter {
  onnx::AttributeProto& proto;

  void operator()(std::int64_t value) const {
    proto.set_type(onnx::AttributeProto::INT);
    proto.set_i(value);
  }
  void operator()(float value) const {
    proto.set_type(onnx::AttributeProto::FLOAT);
    proto.set_f(value);
  }
  void operator()(const std::vector<float>& values) const {
    proto.set_type(onnx::AttributeProto::FLOATS);
    proto.mutable_floats()->Add(values.begin(), values.end());
  }
  void operator()(const Integers& values) const {
    proto.set_type(onnx::AttributeProto::INTS);
    for (const std::int64_t value : values) proto.add_ints(value);
  }
  void operator()(const std::vector<std::string>& values) const {
    proto.set_type(onnx::AttributeProto::STRINGS);
    for (const std::string& value : values) proto.add_strings(value);
  }
};

}  // namespace

struct GraphWriter::Proto {
  onnx::ModelProto model;
  std::string prefix;
  std::size_t names = 0;
  std::map<double, std::string> scalars;

  onnx::GraphProto& graph() { return *model.mutable_graph(); }
  std::string new_name() { return prefix + std::to_string(names++); }

  /// The file is little-endian, like every CPU that lasius runs on.
  template <class T>
  std::string constant(std::span<const T> values, onnx::TensorProto::DataType type,
                       const Integers& shape) {
    onnx::TensorProto& tensor = *graph().add_initializer();
    tensor.set_name(new_name());
    tensor.set_data_type(type);
    for (const std::int64_t size : shape) tensor.add_dims(size);
    tensor.set_raw_data(values.data(), values.size_bytes());
    return tensor.name();
  }

  onnx::NodeProto& last_node() { return *graph().mutable_node()->rbegin(); }
};

GraphWriter::GraphWriter(const std::string& name, std::string prefix)
    : proto_(std::make_unique<Proto>()) {
  proto_->prefix = std::move(prefix);
  onnx::ModelProto& model = proto_->model;
  model.set_ir_version(ir_version);
  model.set_producer_name("lasius");
  model.set_producer_version(std::string(version()));
  model.add_opset_import()->set_version(opset_version);
  onnx::OperatorSetIdProto& ml = *model.add_opset_import();
  ml.set_domain(ml_domain);
  ml.set_version(ml_opset_version);
  proto_->graph().set_name(name);
}

GraphWriter::~GraphWriter() = default;

Tensor GraphWriter::input(const std::string& name, Element type) {
  declare_rows(name, type, 1, *proto_->graph().add_input());
  return {this, name};
}

void GraphWriter::output(const std::string& name, const Tensor& value, Element type,
                         std::size_t columns) {
  cast(value, type);
  proto_->last_node().set_output(0, name);
  declare_rows(name, type, columns, *proto_->graph().add_output());
}

void GraphWriter::describe(const std::string& key, const std::string& value) {
  onnx::StringStringEntryProto& entry = *proto_->model.add_metadata_props();
  entry.set_key(key);
  entry.set_value(value);
}

Tensor GraphWriter::floats(std::span<const float> values, Integers shape) {
  if (shape.empty()) shape = {std::ssize(values)};
  return {this, proto_->constant(values, onnx::TensorProto::FLOAT, shape)};
}

Tensor GraphWriter::doubles(std::span<const double> values) {
  return {this, proto_->constant(values, onnx::TensorProto::DOUBLE, {std::ssize(values)})};
}

Tensor GraphWriter::integers(const Integers& values) {
  return {this,
          proto_->constant(std::span(values), onnx::TensorProto::INT64, {std::ssize(values)})};
}

Tensor GraphWriter::scalar(double value) {
  std::string& name = proto_->scalars[value];
  if (name.empty()) name = proto_->constant<double>({&value, 1}, onnx::TensorProto::DOUBLE, {});
  return {this, name};
}

Tensor GraphWriter::node(const std::string& op, const std::vector<Tensor>& inputs,
                         const std::vector<Attribute>& attributes) {
  onnx::NodeProto& node = *proto_->graph().add_node();
  node.set_op_type(op);
  for (const Tensor& input : inputs) node.add_input(input.name);
  node.add_output(proto_->new_name());
  for (const Attribute& attribute : attributes) {
    onnx::AttributeProto& proto = *node.add_attribute();
    proto.set_name(attribute.name);
    std::visit(AttributeSetter{proto}, attribute.value);
  }
  return {this, node.output(0)};
}

Tensor GraphWriter::ml_node(const std::string& op, const Tensor& input,
                            const std::vector<Attribute>& attributes) {
  Tensor result = node(op, {input}, attributes);
  proto_->last_node().set_domain(ml_domain);
  return result;
}

std::string GraphWriter::bytes() const {
  if (proto_->model.ByteSizeLong() > INT_MAX) fail("the model is past the limit of 2 GB for ONNX");
  return proto_->model.SerializeAsString();
}

Tensor cast(const Tensor& x, Element type) {
  return x.graph->node("Cast", {x}, {{"to", std::int64_t{data_type_of(type)}}});
}

Tensor joined(const std::vector<Tensor>& parts) {
  if (parts.size() == 1) return parts.front();
  return parts.front().graph->node("Concat", parts, {{"axis", std::int64_t{1}}});
}

Tensor summed(const Tensor& x, std::int64_t axis, bool keeps_axis) {
  return x.graph->node("ReduceSum", {x, x.graph->integers({axis})},
                       {{"keepdims", std::int64_t{keeps_axis ? 1 : 0}}});
}

}  // namespace lasius::detail
