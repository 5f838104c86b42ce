#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

// An ONNX graph, written as expressions. Only graph_writer.cpp includes the ONNX library.
namespace lasius::detail {

class GraphWriter;

using Integers = std::vector<std::int64_t>;

/// A value in a graph. Its operators add nodes, and take a plain number as a double.
struct Tensor {
  GraphWriter* graph = nullptr;
  std::string name{};
};

enum class Element { real32, real64, text };

struct Attribute {
  std::string name;
  std::variant<std::int64_t, float, Integers, std::vector<float>, std::vector<std::string>> value;
};

class GraphWriter {
 public:
  /// The names that it makes up begin with `prefix`, which no input's name may.
  GraphWriter(const std::string& name, std::string prefix);
  GraphWriter(const GraphWriter&) = delete;
  GraphWriter& operator=(const GraphWriter&) = delete;
  ~GraphWriter();

  /// Of the shape [rows, 1].
  Tensor input(const std::string& name, Element type);
  /// Makes numbers of the shape [rows, columns] an output of this type.
  void output(const std::string& name, const Tensor& value, Element type, std::size_t columns);
  void describe(const std::string& key, const std::string& value);

  /// Without a shape, a constant is a list.
  Tensor floats(std::span<const float> values, Integers shape = {});
  Tensor doubles(std::span<const double> values);
  Tensor integers(const Integers& values);
  Tensor scalar(double value);

  Tensor node(const std::string& op, const std::vector<Tensor>& inputs,
              const std::vector<Attribute>& attributes = {});
  /// Adds a node for an operator of the domain ai.onnx.ml.
  Tensor ml_node(const std::string& op, const Tensor& input,
                 const std::vector<Attribute>& attributes);

  /// The model's file. Throws Error if it is past protobuf's limit.
  [[nodiscard]] std::string bytes() const;

 private:
  struct Proto;
  std::unique_ptr<Proto> proto_;
};

inline Tensor apply(const std::string& op, const Tensor& x) { return x.graph->node(op, {x}); }

inline Tensor operator+(const Tensor& a, const Tensor& b) { return a.graph->node("Add", {a, b}); }
inline Tensor operator-(const Tensor& a, const Tensor& b) { return a.graph->node("Sub", {a, b}); }
inline Tensor operator*(const Tensor& a, const Tensor& b) { return a.graph->node("Mul", {a, b}); }
inline Tensor operator/(const Tensor& a, const Tensor& b) { return a.graph->node("Div", {a, b}); }
inline Tensor operator+(const Tensor& a, double b) { return a + a.graph->scalar(b); }
inline Tensor operator-(const Tensor& a, double b) { return a - a.graph->scalar(b); }
inline Tensor operator*(const Tensor& a, double b) { return a * a.graph->scalar(b); }
inline Tensor operator/(const Tensor& a, double b) { return a / a.graph->scalar(b); }

inline Tensor clipped(const Tensor& x, double lowest, double highest) {
  return x.graph->node("Clip", {x, x.graph->scalar(lowest), x.graph->scalar(highest)});
}

inline Tensor where(const Tensor& condition, const Tensor& chosen, const Tensor& otherwise) {
  return condition.graph->node("Where", {condition, chosen, otherwise});
}

/// False for NaN. More runtimes can compare doubles than have IsNaN for them.
inline Tensor is_known(const Tensor& x) { return x.graph->node("Equal", {x, x}); }

Tensor cast(const Tensor& x, Element type);

/// Side by side, as columns.
Tensor joined(const std::vector<Tensor>& parts);

/// The sum along an axis, which is removed unless `keeps_axis`.
Tensor summed(const Tensor& x, std::int64_t axis, bool keeps_axis = false);

}  // namespace lasius::detail
