#include "program/onnx/onnx_export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/checks.hpp"
#include "core/json_file.hpp"
#include "data/text/strings.hpp"
#include "program/onnx/forest.hpp"
#include "program/onnx/look_up.hpp"
#include "program/onnx/quantiles.hpp"

namespace lasius::detail {
namespace {

std::int64_t extent(std::size_t count) { return static_cast<std::int64_t>(count); }

Tensor activated(RowUnit unit, const Tensor& x) {
  if (unit == RowUnit::relu) return apply("Relu", x);
  if (unit == RowUnit::tanh) return apply("Tanh", x);
  if (unit == RowUnit::hard_swish)
    return x * x.graph->node("HardSigmoid", {x}, {{"alpha", 1.F / 6}, {"beta", 0.5F}});
  // Logistic outputs are scaled to sum to 1, so even tiny ones must be precise, as Sigmoid's are
  // not.
  const Tensor odds = apply("Exp", clipped(cast(x, Element::real64), -Activate::logistic_reach,
                                           Activate::logistic_reach));
  return cast(odds / (odds + 1), Element::real32);
}

/// Adds the nodes of each operation. The units have the shape [networks, rows, units], and the
/// outputs [rows, outputs].
class OperationWriter {
 public:
  OperationWriter(GraphWriter& graph, GraphInputs& inputs) : graph_(graph), inputs_(inputs) {}

  [[nodiscard]] Tensor outputs() {
    return outputs_ ? *outputs_ : cast(inputs_.zeros(), Element::real64);
  }

  void operator()(const LookUp& look_up) {
    constexpr std::int64_t same_rows = 0;
    const Tensor shape =
        graph_.integers({same_rows, extent(look_up.shape.networks), extent(look_up.shape.units)});
    const Tensor by_row = graph_.node("Reshape", {sums_of(look_up, graph_, inputs_), shape});
    units_ = graph_.node("Transpose", {by_row}, {{"perm", Integers{1, 0, 2}}});
  }

  void operator()(const Forest& forest) {
    constexpr std::int64_t all_rows = -1;
    const Tensor shape = graph_.integers({1, all_rows, std::ssize(forest.biases)});
    units_ = graph_.node("Reshape", {sums_of(forest, graph_, inputs_), shape});
  }

  void operator()(const Multiply& layer) {
    const std::int64_t networks = extent(layer.shape.networks);
    const std::int64_t units = extent(layer.shape.units);
    const Tensor weights = graph_.floats(layer.weights, {networks, extent(layer.inputs), units});
    const Tensor biases = graph_.floats(layer.biases, {networks, 1, units});
    units_ = graph_.node("MatMul", {units_, weights}) + biases;
  }

  void operator()(const Activate& activate) { units_ = activated(activate.unit, units_); }

  void operator()(const Softmax& /*softmax*/) { units_ = apply("Softmax", units_); }

  void operator()(const Vote& vote) {
    const std::vector<float> shares(vote.shares.begin(), vote.shares.end());
    const Tensor weighted = units_ * graph_.floats(shares, {extent(shares.size()), 1, 1});
    const Tensor votes = cast(summed(weighted, 0), Element::real64);
    outputs_ = outputs_ ? *outputs_ + votes : votes;
  }

  void operator()(const Rescale& rescale) {
    const Tensor products = outputs() * graph_.doubles(rescale.factors);
    outputs_ = products + graph_.doubles(rescale.constants);
  }

  void operator()(const Exponentiate& exponential) {
    const Tensor amount =
        apply("Exp", clipped(outputs(), -HUGE_VAL, Exponentiate::largest_logarithm));
    outputs_ = clipped(amount - exponential.shift, 0, HUGE_VAL);
  }

  void operator()(const Normalise& /*normalise*/) {
    const Tensor scores = outputs();
    outputs_ = scores / summed(scores, 1, /*keeps_axis=*/true);
  }

  void operator()(const FollowTrends& follow) {
    const Tensor value = outputs();
    Tensor rise = graph_.scalar(0);
    for (const Trend& trend : follow.trends) {
      const Tensor distance = (inputs_.number(trend.input) - trend.start) * trend.side;
      const Tensor is_past_start = graph_.node("Greater", {distance, graph_.scalar(0)});
      const Tensor is_past_reach = graph_.node("Greater", {distance, graph_.scalar(trend.reach)});
      const Tensor is_within = graph_.node("Xor", {is_past_start, is_past_reach});
      const Tensor slope = (value - trend.level) * trend.growth + trend.slope;
      rise = rise + where(is_within, distance * slope, graph_.scalar(0));
    }
    outputs_ = risen(value, rise, follow.are_shares);
  }

  void operator()(const Expose& expose) { outputs_ = outputs() * inputs_.number(expose.input); }

  void operator()(const Quantiles& own) {
    const Tensor log_spread = cast(summed(units_, 0), Element::real64);
    quantiles = quantiles_of(own, outputs(), log_spread, inputs_);
  }

  std::optional<Tensor> quantiles;

 private:
  GraphWriter& graph_;
  GraphInputs& inputs_;
  Tensor units_;
  std::optional<Tensor> outputs_;  ///< Unset while they are 0.
};

/// `name` with underscores after it, until no column's name `clashes` with it.
template <class Clashes>
std::string free_name(std::string name, std::span<const Column> columns, Clashes clashes) {
  const auto is_taken = [&](const Column& column) { return clashes(column.name, name); };
  while (std::ranges::any_of(columns, is_taken)) name += '_';
  return name;
}

}  // namespace

Export onnx_graph_of(const Shipment& shipment, const std::string& name) {
  require(!name.empty() && is_utf8(name), "name", in_quotes(name), "text in UTF-8");
  const auto begins_with = [](const std::string& text, const std::string& start) {
    return text.starts_with(start);
  };
  GraphWriter graph(name, free_name("lasius/", shipment.inputs, begins_with));
  GraphInputs inputs(graph, shipment.inputs);
  Export exported;
  const auto add_output = [&](const std::string& usual, const Tensor& value, std::size_t columns) {
    const std::string output = free_name(usual, shipment.inputs, std::equal_to{});
    graph.output(output, value, shipment.needs_doubles ? Element::real64 : Element::real32,
                 columns);
    if (output == usual) return;
    exported.notices.push_back(
        {.code = "renamed-output",
         .text = fmt::format("an input is called {}, so the output is called {}", in_quotes(usual),
                             in_quotes(output)),
         .column = usual});
  };
  for (const auto& [program, target, suffix] : shipment.targets) {
    OperationWriter writer(graph, inputs);
    for (const Operation& operation : program.operations) std::visit(writer, operation);
    add_output((target.holds_numbers() ? "prediction" : "probabilities") + suffix, writer.outputs(),
               program.outputs);
    if (writer.quantiles)
      add_output("quantiles" + suffix, *writer.quantiles, program.results() - 1);
    graph.describe("target" + suffix, target.name);
    if (target.holds_numbers()) continue;
    graph.describe("classes" + suffix, Json(target.labels).dump());
    graph.describe("class_type" + suffix, std::string(class_type_of(target)));
  }
  exported.contents = graph.bytes();
  return exported;
}

}  // namespace lasius::detail
