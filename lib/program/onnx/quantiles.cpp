#include "program/onnx/quantiles.hpp"

#include <cmath>
#include <limits>

namespace lasius::detail {
namespace {

Tensor trends_doubt(std::span<const Trend> trends, GraphWriter& graph, GraphInputs& inputs) {
  const Tensor zero = graph.scalar(0);
  Tensor doubt = zero;
  for (const Trend& trend : trends) {
    const Tensor distance = (inputs.number(trend.input) - trend.start) * trend.side;
    const auto is_past = [&](double limit) {
      return graph.node("Greater", {distance, graph.scalar(limit)});
    };
    const Tensor of_slope =
        where(is_past(trend.reach), graph.scalar(std::abs(trend.slope)), zero) + trend.doubt;
    const Tensor own =
        where(graph.node("Xor", {is_past(0), is_past(Trend::farthest)}), of_slope * distance, zero);
    // The hypotenuse, without a square that could overflow.
    const Tensor larger =
        clipped(graph.node("Max", {doubt, own}), std::numeric_limits<double>::min(), HUGE_VAL);
    const Tensor ratio = graph.node("Min", {doubt, own}) / larger;
    doubt = larger * apply("Sqrt", ratio * ratio + 1);
  }
  return doubt;
}

Tensor band_offsets(const Quantiles& quantiles, const Tensor& value) {
  GraphWriter& graph = *value.graph;
  const auto offsets_of = [&](std::size_t band) {
    return graph.doubles(
        std::span(quantiles.offsets).subspan(band * quantiles.count(), quantiles.count()));
  };
  std::size_t band = quantiles.band_starts.size();
  Tensor offsets = offsets_of(band);
  while (band-- > 0)
    offsets = where(graph.node("Less", {value, graph.scalar(quantiles.band_starts[band])}),
                    offsets_of(band), offsets);
  return offsets;
}

Tensor offset_by(const Tensor& value, const Tensor& offsets, const Stabiliser& scale) {
  if (scale.kind == Stabiliser::Kind::none) return value + offsets;
  if (scale.kind == Stabiliser::Kind::logarithm)
    return clipped((value + scale.shift) * apply("Exp", offsets) - scale.shift, 0, HUGE_VAL);
  const Tensor root = clipped(apply("Sqrt", value) + offsets, 0, HUGE_VAL);
  return root * root * apply("Sign", value);
}

}  // namespace

Tensor risen(const Tensor& value, const Tensor& rise, bool is_share) {
  if (!is_share) return value + rise;
  return value * (clipped(rise, 0, HUGE_VAL) + 1) / (clipped(rise * -1, 0, HUGE_VAL) + 1);
}

Tensor quantiles_of(const Quantiles& quantiles, const Tensor& value, const Tensor& log_spread,
                    GraphInputs& inputs) {
  GraphWriter& graph = *value.graph;
  const Tensor offsets = band_offsets(quantiles, value) * apply("Exp", log_spread);
  const Tensor rises =
      trends_doubt(quantiles.trends, graph, inputs) * graph.doubles(quantiles.deviations);
  const Tensor widened =
      risen(offset_by(value, offsets, quantiles.scale), rises, quantiles.rises_are_shares);
  return clipped(widened, quantiles.lowest, quantiles.highest);
}

}  // namespace lasius::detail
