#include <algorithm>
#include <cmath>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "model/ready_model.hpp"
#include "program/c/c_export.hpp"
#include "program/onnx/onnx_export.hpp"

namespace lasius {
namespace detail {
namespace {

/// Whether a float would lose the predictions, by their size or by their small differences.
bool needs_doubles(const ModelParts& parts) {
  constexpr double largest_size = 1e28;  // which leaves room for far inputs
  constexpr double smallest_size = 1e-30;
  constexpr double finest_share = 1e-5;  // a float's last digit is a hundredth of this
  const Outputs& outputs = parts.outputs;
  if (outputs.are_classes) return false;
  const bool is_logarithmic = outputs.is_logarithmic();
  const double level =
      is_logarithmic ? std::exp(outputs.scale.offset) : std::abs(outputs.scale.offset);
  double spread = is_logarithmic ? level : outputs.unit();
  for (const Trend& trend : parts.adjustment.trends)
    spread += is_logarithmic ? 0 : std::abs(trend.slope) * trend.reach;
  const double size = level + spread;
  const bool is_too_fine = spread > 0 && spread < finest_share * size;
  return size > largest_size || (size > 0 && size < smallest_size) || is_too_fine;
}

Shipment shipment_of(const Model& model) {
  for (const Column& input : model.inputs()) {
    if (input.type != ColumnType::text || input.unused) continue;
    fail(
        "an export cannot split the free text of {} into words; ignore that column in training, or "
        "predict with lasius",
        in_quotes(input.name));
  }
  Shipment shipment{.inputs = model.inputs(), .output_names = output_names_of(model)};
  for (const Model& own : model.by_target()) {
    const ModelParts& parts = ReadyModel::of(own);
    shipment.targets.push_back(
        {parts.lowered_in_full(parts.quantiles), parts.schema.target, suffix_of(own, model)});
    shipment.needs_doubles = shipment.needs_doubles || needs_doubles(parts);
  }
  return shipment;
}

}  // namespace
}  // namespace detail

Export export_c(const Model& model, const std::string& name) {
  return {.contents = detail::c_header_of(detail::shipment_of(model), name)};
}

Export export_onnx(const Model& model, const std::string& name) {
  return detail::onnx_graph_of(detail::shipment_of(model), name);
}

}  // namespace lasius
