#pragma once

#include "program/onnx/graph_inputs.hpp"

namespace lasius::detail {

/// Of the shape [rows, units].
Tensor sums_of(const Forest& forest, GraphWriter& graph, GraphInputs& inputs);

}  // namespace lasius::detail
