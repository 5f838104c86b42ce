#include <algorithm>
#include <array>
#include <cmath>

#include "core/checks.hpp"
#include "core/json_file.hpp"
#include "core/notices.hpp"
#include "data/text/strings.hpp"
#include "lasius/shipping.hpp"
#include "shipping/onnx/first_layer.hpp"

namespace lasius {
namespace detail {
namespace {

Tensor activated(RowUnit unit, const Tensor& x) {
  if (unit == RowUnit::relu) return apply("Relu", x);
  if (unit == RowUnit::tanh) return apply("Tanh", x);
  if (unit == RowUnit::logistic) return apply("Sigmoid", x);
  return x * x.graph->node("HardSigmoid", {x}, {{"alpha", 1.F / 6}, {"beta", 0.5F}});
}

Tensor through_head(Head head, const Tensor& x) {
  if (head == Head::softmax_entropy) return apply("Softmax", x);
  if (head != Head::logistic_squared) return x;
  // The outputs are scaled to sum to 1, so even tiny ones must be precise, as Sigmoid's are not.
  const Tensor held = clipped(cast(x, Element::real64), -logistic_reach, logistic_reach);
  const Tensor odds = apply("Exp", held);
  return cast(odds / (odds + 1), Element::real32);
}

/// The bank's share of the mean outputs. Its networks run as one batch of matrices, on tensors of
/// the shape [networks, rows, units].
Tensor outputs_of_bank(const Bank& bank, GraphWriter& graph, GraphInputs& inputs) {
  constexpr std::int64_t same_rows = 0;
  const auto networks = static_cast<std::int64_t>(bank.networks());
  const auto first_units = static_cast<std::int64_t>(bank.layers.front().units);
  const Tensor sums = first_layer_of(bank, graph, inputs);
  const Tensor by_row =
      graph.node("Reshape", {sums, graph.integers({same_rows, networks, first_units})});
  Tensor values = graph.node("Transpose", {by_row}, {{"perm", Integers{1, 0, 2}}});
  for (const FlatLayer& layer : std::span(bank.layers).subspan(1)) {
    const auto units = static_cast<std::int64_t>(layer.units);
    const Tensor weights =
        graph.floats(layer.weights, {networks, static_cast<std::int64_t>(layer.inputs), units});
    const Tensor biases = graph.floats(layer.biases, {networks, 1, units});
    values = graph.node("MatMul", {activated(bank.unit, values), weights}) + biases;
  }
  const Tensor shares =
      graph.floats(std::vector<float>(bank.shares.begin(), bank.shares.end()), {networks, 1, 1});
  return summed(through_head(bank.head, values) * shares, 0);
}

Tensor adjusted(const Tensor& outputs, const Adjustment& adjustment) {
  return outputs * outputs.graph->doubles(adjustment.factors) +
         outputs.graph->doubles(adjustment.constants);
}

Tensor rise_of(std::span<const Trend> trends, const GraphInputs& inputs, const Tensor& value) {
  GraphWriter& graph = *inputs.number(trends.front().input).graph;
  Tensor rise = graph.scalar(0);
  for (const Trend& trend : trends) {
    const Tensor distance = (inputs.number(trend.input) - trend.start) * trend.side;
    const Tensor is_past_start = graph.node("Greater", {distance, graph.scalar(0)});
    const Tensor is_past_reach = graph.node("Greater", {distance, graph.scalar(trend.reach)});
    const Tensor is_within = graph.node("Xor", {is_past_start, is_past_reach});
    const Tensor slope = (value - trend.level) * trend.growth + trend.slope;
    rise = rise + where(is_within, distance * slope, graph.scalar(0));
  }
  return rise;
}

Tensor class_probabilities(const Tensor& means, const FlatModel& model) {
  const Tensor scores = adjusted(cast(means, Element::real64), model.adjustment);
  return scores / summed(scores, 1, /*keeps_axis=*/true);
}

Tensor decoded_number(const Tensor& mean, const FlatModel& model, const GraphInputs& inputs) {
  const TargetScale& target = model.target_scale;
  Tensor value = cast(mean, Element::real64) * target.unit() + target.scale.offset;
  if (target.is_logarithmic()) {
    const Tensor amount = apply("Exp", clipped(value, -HUGE_VAL, largest_logarithm));
    value = clipped(amount - target.shift, 0, HUGE_VAL);
  }
  value = adjusted(value, model.adjustment);
  if (model.adjustment.trends.empty()) return value;
  const Tensor rise = rise_of(model.adjustment.trends, inputs, value);
  if (!target.is_logarithmic()) return value + rise;
  return value * (clipped(rise, 0, HUGE_VAL) + 1) / (clipped(rise * -1, 0, HUGE_VAL) + 1);
}

/// `name` with underscores after it, until no column's name `clashes` with it.
template <class Clashes>
std::string free_name(std::string name, std::span<const Column> columns, Clashes clashes) {
  const auto is_taken = [&](const Column& column) { return clashes(column.name, name); };
  while (std::ranges::any_of(columns, is_taken)) name += '_';
  return name;
}

}  // namespace
}  // namespace detail

Export export_onnx(const Model& model, const std::string& name) {
  using detail::Tensor;
  detail::require(!name.empty() && detail::is_utf8(name), "name", detail::in_quotes(name),
                  "text in UTF-8");
  const detail::FlatModel flat = detail::flattened(detail::ModelParts::of(model));
  const auto begins_with = [](const std::string& text, const std::string& start) {
    return text.starts_with(start);
  };
  detail::GraphWriter graph(name, detail::free_name("lasius/", model.inputs(), begins_with));
  detail::GraphInputs inputs(graph, model.inputs(), flat);

  Tensor means = detail::outputs_of_bank(flat.banks.front(), graph, inputs);
  for (const detail::Bank& bank : std::span(flat.banks).subspan(1)) {
    means = means + detail::outputs_of_bank(bank, graph, inputs);
  }
  const Tensor answer = flat.predicts_classes() ? detail::class_probabilities(means, flat)
                                                : detail::decoded_number(means, flat, inputs);
  const std::string usual = flat.predicts_classes() ? "probabilities" : "prediction";
  const std::string output = detail::free_name(usual, model.inputs(), std::equal_to{});
  graph.output(output, answer,
               flat.needs_doubles() ? detail::Element::real64 : detail::Element::real32,
               flat.outputs());
  graph.describe("target", flat.target.name);
  if (flat.predicts_classes()) {
    graph.describe("classes", detail::Json(flat.target.labels).dump());
    graph.describe("class_type", std::string(detail::class_type_of(flat.target)));
  }

  Export exported{.contents = graph.bytes()};
  if (output != usual) {
    detail::notify(exported,
                   {.code = "renamed-output",
                    .text = fmt::format("an input is called {}, so the output is called {}",
                                        detail::in_quotes(usual), detail::in_quotes(output)),
                    .column = usual});
  }
  return exported;
}

}  // namespace lasius
