#pragma once

#include "program/onnx/graph_inputs.hpp"

namespace lasius::detail {

/// As `with_rise`.
Tensor risen(const Tensor& value, const Tensor& rise, bool is_share);

/// Of the shape [rows, quantiles], from doubles of the shape [rows, 1].
Tensor quantiles_of(const Quantiles& quantiles, const Tensor& value, const Tensor& log_spread,
                    GraphInputs& inputs);

}  // namespace lasius::detail
